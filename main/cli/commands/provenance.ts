import type { Command } from 'commander';
import { DIRECTORY_FLAG } from '../flags.ts';

function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

function projectCommand(parent: Command, usage: string, description: string): Command {
  return parent
    .command(usage)
    .description(description)
    .option(...DIRECTORY_FLAG);
}

export function declareProvenance(program: Command): void {
  const record = projectCommand(
    program,
    'record <command...>',
    'run a command, and record what it reads and writes',
  )
    .usage('[options] -- <command...>')
    .option('--input <file>', 'a file or folder that it reads, in case no observer sees that', collect)
    .option('--output <file>', 'a file or folder that it writes', collect);
  record.action(async (argv: string[]) =>
    (await import('../actions/record.ts')).record(argv, record.optsWithGlobals()),
  );

  const trace = projectCommand(program, 'trace <file>', 'say where a file came from');
  trace.action(async (file: string) =>
    (await import('../actions/trace.ts')).trace(file, trace.optsWithGlobals()),
  );
}
