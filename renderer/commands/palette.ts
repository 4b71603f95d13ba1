import { t } from 'i18next';
import { ChevronsRight, FileText, Search } from 'lucide-react';
import { create } from 'zustand';
import type { Command } from './command.ts';

export type PaletteMode = 'commands' | 'anything' | 'files';

export const usePalette = create<{ mode: PaletteMode | null }>(() => ({ mode: null }));

export const showCommands: Command = {
  id: 'go.command',
  title: () => t('commands.palette'),
  icon: ChevronsRight,
  // Firefox keeps the first for itself.
  keys: ['Mod+Shift+P', 'F1'],
  run: () => usePalette.setState({ mode: 'commands' }),
};

export const jumpTo: Command = {
  id: 'go.jump',
  title: () => t('jump.title'),
  icon: Search,
  keys: ['Mod+J'],
  outranksShell: true,
  run: () => usePalette.setState({ mode: 'anything' }),
};

export const PALETTE_COMMANDS: Command[] = [
  showCommands,
  jumpTo,
  {
    id: 'go.file',
    title: () => t('jump.openFile'),
    icon: FileText,
    keys: ['Mod+P'],
    run: () => usePalette.setState({ mode: 'files' }),
  },
];
