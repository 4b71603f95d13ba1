import type { Command } from 'commander';

export function declarePlugin(program: Command): void {
  const command = program
    .command('plugin')
    .description("use Benchtop's skills and tools in Codex and Claude Code")
    .command('export')
    .description('write the plugin, and print how to install it')
    .option('--output <dir>', 'a new or empty folder, or an earlier export', 'benchtop-plugin');
  command.action(async () => (await import('../actions/plugin.ts')).writePlugin(command.optsWithGlobals()));
}
