import { t } from 'i18next';
import { TextSearch } from 'lucide-react';
import { create } from 'zustand';
import type { Command } from '../commands/command.ts';
import { paneCommand } from '../layout/pane-commands.ts';
import { finderOf } from './finders.ts';

interface FindState {
  /** The pane that has the one find bar. A new object puts the keyboard in it again. */
  opened: { paneId: string } | null;
  text: string;
  matchCase: boolean;
}

export const useFind = create<FindState>(() => ({ opened: null, text: '', matchCase: false }));

export const FIND_COMMANDS: Command[] = [
  paneCommand({
    id: 'find.open',
    title: () => t('find.title'),
    icon: TextSearch,
    keys: ['Mod+F'],
    outranksShell: true,
    run({ paneId }) {
      const finder = finderOf(paneId);
      if (finder && 'open' in finder) finder.open();
      else useFind.setState({ opened: { paneId } });
    },
  }),
];
