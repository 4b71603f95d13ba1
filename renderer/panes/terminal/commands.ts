import { t } from 'i18next';
import { Columns2, SquareTerminal, X } from 'lucide-react';
import { newId } from '../../../shared/domain/common.ts';
import type { Command } from '../../commands/command.ts';
import { api } from '../../host/connection.ts';
import { closePane, openPane } from '../../layout/commands.ts';
import { currentScreen, useLayout } from '../../layout/store.ts';
import { activeProject } from '../../projects/projects.ts';
import { openTerminal, startTerminal } from './terminals.ts';

function focusedTerminal(): { paneId: string; terminalId: string } | undefined {
  const paneId = useLayout.getState().focusedPane ?? '';
  const terminalId = currentScreen().panes[paneId]?.state.terminalId;
  return typeof terminalId === 'string' ? { paneId, terminalId } : undefined;
}

export const TERMINAL_COMMANDS: Command[] = [
  {
    id: 'terminal.new',
    title: () => t('terminal.new'),
    icon: SquareTerminal,
    keys: ['Ctrl+`'],
    run: async () => openTerminal(await startTerminal({ projectId: activeProject()?.id })),
  },
  {
    id: 'terminal.mirror',
    title: () => t('terminal.mirror'),
    icon: Columns2,
    isAvailable: () => focusedTerminal() !== undefined,
    run() {
      const state = { terminalId: focusedTerminal()?.terminalId, viewer: newId('view') };
      openPane({ kind: 'terminal', state }, 'right', { split: true });
    },
  },
  {
    id: 'terminal.end',
    title: () => t('terminal.end'),
    icon: X,
    isAvailable: () => focusedTerminal() !== undefined,
    async run() {
      const focused = focusedTerminal();
      if (!focused) return;
      closePane(focused.paneId);
      await api.terminals.close({ terminalId: focused.terminalId });
    },
  },
];
