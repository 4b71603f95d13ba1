import { newId } from '../../shared/domain/common.ts';
import type { Pane } from '../../shared/domain/layout.ts';
import type { Side } from './dock-config.ts';
import { Dock } from './dock.ts';
import { currentScreen, updatePaneState, updateScreen, useLayout } from './store.ts';

let dock: Dock | null = null;

/** Shows the active Screen in these elements, until the returned function is called. */
export function mountDock(frame: HTMLElement, layer: HTMLElement): () => void {
  const mounted = new Dock(frame, layer);
  dock = mounted;
  return () => {
    dock = null;
    mounted.dispose();
  };
}

export interface OpenOptions {
  /** Merged into the pane's state, whether it is new or was open. */
  state?: Pane['state'];
  /** Leave the focus where it is. */
  quietly?: boolean;
  /** Give a new pane a column of its own. */
  split?: boolean;
  /** A place in the pane to go to. */
  anchor?: string;
}

/**
 * Brings forward the pane that has this kind and state, or opens one. A new pane joins others of its kind,
 * so a file never covers the chat.
 */
export function openPane(
  identity: Pane,
  side: Side,
  { state, quietly, split, anchor }: OpenOptions = {},
): void {
  const paneId = findPane(identity) ?? addPane(identity, side, split);
  if (state) updatePaneState(paneId, state);
  dock?.bringForward(paneId);
  if (quietly) return;
  dock?.focus(paneId);
  useLayout.setState({ summons: { paneId, anchor } });
}

export function closePane(paneId: string): void {
  dock?.close(paneId);
}

export function setPaneTitle(paneId: string, title: string): void {
  dock?.setTitle(paneId, title);
}

function findPane({ kind, state }: Pane): string | undefined {
  return Object.entries(currentScreen().panes).find(
    ([, pane]) => pane.kind === kind && Object.keys(state).every((key) => pane.state[key] === state[key]),
  )?.[0];
}

function addPane(pane: Pane, side: Side, split = false): string {
  const { panes } = currentScreen();
  const kin = Object.keys(panes).filter((id) => panes[id]?.kind === pane.kind && dock?.isInFront(id));
  const joining = kin.find((id) => id === useLayout.getState().focusedPane) ?? kin.at(-1);
  const paneId = newId('pane');
  updateScreen({ panes: { ...panes, [paneId]: pane } });
  dock?.add(paneId, { joining: split ? undefined : joining, side });
  return paneId;
}
