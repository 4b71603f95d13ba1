import type { Command } from 'commander';

export function declareScreen(program: Command): void {
  program.command('screen').description('arrange Screens and their panes');
}
