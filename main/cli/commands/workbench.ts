import type { Command } from 'commander';

export function declareWorkbench(program: Command): void {
  program.helpCommand(true).addHelpText('after', '\nWith no command, benchtop opens the workbench.');
  // With an action of its own, commander would take a mistyped command for an argument and suggest nothing.
  if (program.parseOptions(process.argv.slice(2)).operands.length > 0) return;
  program.action(async () => (await import('../actions/workbench.ts')).openWorkbench(program.opts()));
}
