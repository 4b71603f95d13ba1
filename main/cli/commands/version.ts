import type { Command } from 'commander';
import { VERSION } from '../../../shared/version.ts';
import type { CommonFlags } from '../flags.ts';
import { printResult } from '../output.ts';

export function declareVersion(program: Command): void {
  const command = program.command('version').description('print the version');
  command.action(() =>
    printResult(command.optsWithGlobals<CommonFlags>(), { version: VERSION }, () => VERSION),
  );
}
