import { SquareTerminal } from 'lucide-react';
import { lazy } from 'react';
import { definePane, type PaneTab } from '../pane-kind.ts';
import { type TerminalState, titleOf, useTerminal } from './terminals.ts';

function useTab({ terminalId }: TerminalState): PaneTab {
  const terminal = useTerminal(terminalId);
  return { title: terminal && titleOf(terminal), icon: SquareTerminal };
}

export const terminalPane = definePane({
  accepts: ({ kind, state }) => kind === 'terminal' && typeof state.terminalId === 'string',
  useTab,
  Body: lazy(() => import('./TerminalPane.tsx')),
});
