import type { Command } from '../commands/command.ts';

export const FILE_COMMANDS: Command[] = [];
