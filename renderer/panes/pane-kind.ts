import type { LucideIcon } from 'lucide-react';
import type { ComponentType } from 'react';
import type { Pane } from '../../shared/domain/layout.ts';
import type { Activity } from '../ui/Status.tsx';

export interface PaneProps<State = Pane['state']> {
  paneId: string;
  state: State;
}

export interface PaneTab {
  /** Undefined keeps the saved title, while the real one loads. */
  title: string | undefined;
  icon: LucideIcon;
  activity?: Activity;
  /** It holds changes that are not saved. */
  dirty?: boolean;
}

export interface PaneKind<State = Pane['state']> {
  /** Whether a saved pane is one of these. */
  accepts: (pane: Pane) => boolean;
  /** A hook. It runs for a pane behind others too, so that its tab stays live. */
  useTab: (state: State) => PaneTab;
  Body: ComponentType<PaneProps<State>>;
}

/** `accepts` vouches for the state, so the rest of a kind can rely on its type. */
export function definePane<State>(kind: PaneKind<State>): PaneKind {
  return kind as unknown as PaneKind;
}
