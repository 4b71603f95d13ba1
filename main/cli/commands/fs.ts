import type { Command } from 'commander';

export function declareFs(program: Command): void {
  program.command('fs').description("list, fetch and add a project's files");
}
