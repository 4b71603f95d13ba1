import { type Command, Option } from 'commander';
import { collect, DIRECTORY_FLAG, fraction, PROJECT_FLAG, wholeNumber } from '../flags.ts';
import { addJobFlags, isJob } from './compute.ts';

function projectCommand(parent: Command, usage: string, description: string): Command {
  return parent
    .command(usage)
    .description(description)
    .option(...DIRECTORY_FLAG);
}

export function declareProvenance(program: Command): void {
  declareRecording(program);
  declareReplays(program);
  declareRuns(program);
  declareVersions(program);
  declareStorage(program);
}

function declareRecording(program: Command): void {
  const record = projectCommand(
    program,
    'record <command...>',
    'run a command, and record what it reads and writes',
  )
    .usage('[options] -- <command...>')
    .option('--input <file>', 'a file or folder that it reads, in case no observer sees that', collect)
    .option('--output <file>', 'a file or folder that it writes', collect);
  addJobFlags(record).action(async (argv: string[]) => {
    const action = isJob(record) ? import('../actions/record-on.ts') : import('../actions/record.ts');
    await (await action).record(argv, record.optsWithGlobals());
  });

  const trace = projectCommand(program, 'trace <file>', 'say where a file came from');
  trace.action(async (file: string) =>
    (await import('../actions/trace.ts')).trace(file, trace.optsWithGlobals()),
  );

  const stale = projectCommand(
    program,
    'stale',
    'list the results that are out of date; exit 1 if there are any',
  );
  stale.action(async () => (await import('../actions/trace.ts')).stale(stale.optsWithGlobals()));
}

function declareReplays(program: Command): void {
  const replayCommand = (usage: string, description: string): Command =>
    projectCommand(program, usage, description)
      .option('--dry-run', 'only show the plan')
      .option('--yes', 'agree to commands from another machine, or to running with no sandbox');

  const rebuild = replayCommand('rebuild [files...]', 'run the steps that are out of date again');
  rebuild.action(async (files: string[]) =>
    (await import('../actions/replay.ts')).rebuild(files, rebuild.optsWithGlobals()),
  );

  const reproduce = replayCommand('reproduce <file>', 'make a file again in a scratch folder, and compare')
    .option('--network', 'let the commands go online')
    .option('--fresh-env', 'first install the recorded versions of Python, R and their packages')
    .option(
      '--tolerance <fraction>',
      'how far numbers may differ, relatively (default: 1e-9)',
      fraction(0.1),
    );
  reproduce.action(async (file: string) =>
    (await import('../actions/replay.ts')).reproduce(file, reproduce.optsWithGlobals()),
  );
}

function declareRuns(program: Command): void {
  const run = program.command('run').description('look at recorded runs');
  const list = projectCommand(run, 'ls', 'list runs, newest first')
    .alias('list')
    .option(...PROJECT_FLAG)
    .option('--all', 'include runs that wrote nothing')
    .option('--search <words>', 'only those with these words in the command or an output')
    .addOption(
      new Option('--status <status>', 'only those in this state').choices([
        'ok',
        'failed',
        'interrupted',
        'running',
      ]),
    )
    .option('--session <id>', "only this session's")
    .option('--machine <name>', 'only those that ran there')
    .option('--limit <count>', 'how many to list (default: 50)', wholeNumber(1, 1_000_000));
  list.action(async () => (await import('../actions/runs.ts')).list(list.optsWithGlobals()));

  const log = projectCommand(run, 'log <id>', "print the head and tail of a run's output").option(
    ...PROJECT_FLAG,
  );
  log.action(async (id: string) => (await import('../actions/runs.ts')).log(id, log.optsWithGlobals()));
}

function declareVersions(program: Command): void {
  const history = projectCommand(program, 'history <file>', "list a file's versions");
  history.action(async (file: string) =>
    (await import('../actions/history.ts')).history(file, history.optsWithGlobals()),
  );

  const diff = projectCommand(
    program,
    'diff <file> [from] [to]',
    'show how two versions differ; by default, the last two',
  ).option('--lines', 'compare even prose by lines, not words');
  diff.action(async (file: string, from?: string, to?: string) =>
    (await import('../actions/history.ts')).diff(file, { from, to }, diff.optsWithGlobals()),
  );

  const restore = projectCommand(
    program,
    'restore <file> <version>',
    'bring back a version, by number or hash, keeping the present one',
  );
  restore.action(async (file: string, version: string) =>
    (await import('../actions/history.ts')).restore(file, version, restore.optsWithGlobals()),
  );
}

function declareStorage(program: Command): void {
  const verify = projectCommand(program, 'verify', "check the ledger's chains and the stored bytes");
  verify.action(async () => (await import('../actions/storage.ts')).verify(verify.optsWithGlobals()));

  const storage = projectCommand(
    program,
    'storage',
    'show the space that the records take, and set what is copied',
  )
    .option('--restrict <pattern>', 'never copy this file, folder or glob', collect)
    .option('--unrestrict <pattern>', 'lift a restriction', collect)
    .option('--max-size <megabytes>', 'never copy a larger file', wholeNumber(0, 1_000_000));
  storage.action(async () => (await import('../actions/storage.ts')).storage(storage.optsWithGlobals()));

  const prune = projectCommand(
    program,
    'prune',
    'remove the bytes of old versions that no present result needs',
  )
    .option(
      '--older-than <days>',
      'only versions last seen before then (default: 30)',
      wholeNumber(0, 36_500),
    )
    .option('--dry-run', 'only say what would be removed');
  prune.action(async () => (await import('../actions/storage.ts')).pruneVersions(prune.optsWithGlobals()));
}
