import { APPEARANCE_COMMANDS } from '../appearance/commands.ts';
import { FILE_COMMANDS } from '../files/commands.ts';
import { FIND_COMMANDS } from '../find/commands.ts';
import { FOCUS_COMMANDS, PANE_SECTIONS } from '../layout/pane-commands.ts';
import { READY_MADE_COMMANDS } from '../layout/ready-made.ts';
import { newScreen, SCREEN_MENU, SEND_COMMANDS, SWITCH_COMMANDS } from '../layout/screen-commands.ts';
import { MANUSCRIPT_COMMANDS } from '../panes/editor/manuscript/commands.ts';
import { NOTEBOOK_COMMANDS } from '../panes/editor/notebook/commands.ts';
import { TERMINAL_COMMANDS } from '../panes/terminal/commands.ts';
import { CHAT_COMMANDS } from '../sessions/commands.ts';
import type { Command } from './command.ts';
import { PALETTE_COMMANDS } from './palette.ts';
import {
  HISTORY_COMMANDS,
  PROJECT_COMMANDS,
  SETTINGS_COMMANDS,
  SIDEBAR_COMMANDS,
  START_COMMANDS,
} from './workbench-commands.ts';

interface CommandMenu {
  id: 'file' | 'view' | 'go' | 'pane' | 'screen';
  sections: Command[][];
}

/** Every command, under its menu. The palette, both kinds of menu and the shortcuts are made from this. */
export const MENUS: CommandMenu[] = [
  {
    id: 'file',
    sections: [
      START_COMMANDS,
      TERMINAL_COMMANDS,
      FILE_COMMANDS,
      MANUSCRIPT_COMMANDS,
      NOTEBOOK_COMMANDS,
      CHAT_COMMANDS,
      SETTINGS_COMMANDS,
    ],
  },
  { id: 'view', sections: [PROJECT_COMMANDS, SIDEBAR_COMMANDS, APPEARANCE_COMMANDS] },
  { id: 'go', sections: [PALETTE_COMMANDS, FIND_COMMANDS, HISTORY_COMMANDS, FOCUS_COMMANDS] },
  { id: 'pane', sections: PANE_SECTIONS },
  {
    id: 'screen',
    sections: [[newScreen, ...READY_MADE_COMMANDS], SCREEN_MENU, SEND_COMMANDS, SWITCH_COMMANDS],
  },
];

export const COMMANDS = MENUS.flatMap(({ sections }) => sections.flat());

export function commandWithId(id: string): Command {
  const command = COMMANDS.find((known) => known.id === id);
  if (!command) throw new Error(`There is no command called ${id}.`);
  return command;
}
