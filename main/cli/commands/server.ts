import { type Command, Option } from 'commander';
import { wholeNumber } from '../flags.ts';

export function declareServer(program: Command): void {
  const command = program
    .command('server')
    .alias('serve')
    .description('serve the workbench to a browser, and stay in the foreground')
    .option('--port <port>', 'listen on this port (default: 4098, or any free one)', wholeNumber(0, 65_535))
    .addOption(new Option('--on-demand', 'stop once no client or turn is left').hideHelp());
  command.action(async () => (await import('../actions/server.ts')).serve(command.optsWithGlobals()));
}
