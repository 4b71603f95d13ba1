import { type Command, InvalidArgumentError, Option } from 'commander';
import { Problem } from '../../../shared/problems/problem.ts';
import { collect, DIRECTORY_FLAG, PROJECT_FLAG, wholeNumber } from '../flags.ts';

const machines = (): Promise<typeof import('../actions/machine.ts')> => import('../actions/machine.ts');
const jobs = (): Promise<typeof import('../actions/job.ts')> => import('../actions/job.ts');

const JOB_GROUP = 'To run it on another machine:';
const DETACH_FLAG = ['--detach', 'print the id of the job, and do not wait for it'] as const;
const RESTRICTED_FLAG = [
  '--send-restricted <file>',
  'let this restricted file or folder leave',
  collect,
] as const;
const YES_FLAG = ['--yes', 'approve the plan without being asked'] as const;

function amount(typed: string): number {
  if (/^\$?\d*\.?\d+$/.test(typed)) return Number(typed.replace('$', ''));
  throw new InvalidArgumentError('Give a number, such as 2.50.');
}

function addResourceFlags(command: Command): Command {
  return command
    .option('--time <limit>', 'for each arm, such as 30m, 2h or 1-12:00:00 (default: 1h)')
    .option('--cpus <n>', 'cores', wholeNumber(1, 4096))
    .option('--memory <size>', 'such as 8G')
    .option('--gpus <gpus>', 'a count, or a type and a count, such as A100:2')
    .option('--partition <name>', "Slurm's partition")
    .option('--account <name>', "Slurm's account")
    .option('--module <name>', 'a module to load', collect)
    .option('--setup <line>', 'bash that runs first, as to activate an environment')
    .option('--image <tag>', "Modal's image")
    .option('--parallel <n>', 'how many arms run at once', wholeNumber(1, 1000))
    .option('--price <usd>', 'what one arm costs in an hour', amount);
}

/** For `record`. */
export function addJobFlags(record: Command): Command {
  record
    .optionsGroup(JOB_GROUP)
    .option('--on <machine>', 'send its inputs there, follow the job, and fetch what it writes')
    .option(...DETACH_FLAG)
    .option('--sweep <name=a,b>', 'run it once for each value in the place of {name}', collect)
    .option('--exclude <file>', 'do not send this, though the command names it', collect)
    .option(...RESTRICTED_FLAG)
    .option('--max-cost <usd>', 'refuse a job that could cost more', amount)
    .option('--dry-run', 'only show the plan')
    .option(...YES_FLAG);
  return addResourceFlags(record);
}

/** A forgotten `--on` must not run here what was meant for a cluster. */
export function isJob(record: Command): boolean {
  const given = record.options.filter(
    (option) =>
      option.helpGroupHeading === JOB_GROUP && record.getOptionValue(option.attributeName()) !== undefined,
  );
  if (given[0] && given[0].name() !== 'on') {
    throw new Problem('jobFlagNeedsMachine', { flag: given[0].name() });
  }
  return given.length > 0;
}

export function declareCompute(program: Command): void {
  declareMachine(program.command('machine').description('the machines that jobs can run on'));
  declareJob(program.command('job').description('the jobs that `record --on` and agents have submitted'));
}

function declareMachine(machine: Command): void {
  const list = machine.command('ls', { isDefault: true }).alias('list').description('list them');
  list.action(async () => (await machines()).list(list.optsWithGlobals()));

  const add = machine
    .command('add <host>')
    .description('probe and add an SSH alias, user@host, user@host:port, or with --modal the name of an app')
    .option('--name <name>', 'what to call it')
    .option('--slurm', 'submit with sbatch (default: wherever Slurm answers)')
    .option('--no-slurm', 'run jobs on the host itself, even if it has Slurm')
    .addOption(new Option('--modal', 'run jobs on Modal').conflicts(['slurm', 'sshConfig', 'folder']))
    .option('--ssh-config <file>', 'in place of ~/.ssh/config')
    .option('--folder <dir>', 'where jobs work on it (default: ~/benchtop-jobs)')
    .option('--interval <seconds>', 'how often its jobs are asked after', amount)
    .optionsGroup('What its jobs ask for, unless they say otherwise:');
  addResourceFlags(add).action(async (host: string) => (await machines()).add(host, add.optsWithGlobals()));

  const probe = machine.command('probe <name>').description('sign in if need be, and see what it has');
  probe.action(async (name: string) => (await machines()).probe(name, probe.optsWithGlobals()));

  const clean = machine
    .command('clean <name>')
    .description('remove the inputs and job folders that it holds');
  clean.action(async (name: string) => (await machines()).clean(name, clean.optsWithGlobals()));

  const remove = machine
    .command('rm <name>')
    .alias('delete')
    .description('forget it, and close its connection')
    .option('--force', 'give up its jobs as unknown');
  remove.action(async (name: string) => (await machines()).remove(name, remove.optsWithGlobals()));
}

function declareJob(job: Command): void {
  const declare = (usage: string, description: string, isDefault = false): Command =>
    job
      .command(usage, { isDefault })
      .description(description)
      .option(...DIRECTORY_FLAG)
      .option(...PROJECT_FLAG);

  const list = declare('ls', 'list them, newest first', true).alias('list');
  list.action(async () => (await jobs()).list(list.optsWithGlobals()));

  const show = declare('show <id>', 'its plan, and each arm with its state and metrics');
  show.action(async (id: string) => (await jobs()).show(id, show.optsWithGlobals()));

  const log = declare('log <id>', 'its output so far').option(
    '--arm <n>',
    "a sweep's arm",
    wholeNumber(0, 999),
  );
  log.action(async (id: string) => (await jobs()).log(id, log.optsWithGlobals()));

  const wait = declare('wait <id>', 'follow it to its end, and exit as it did');
  wait.action(async (id: string) => (await jobs()).wait(id, wait.optsWithGlobals()));

  const cancel = declare('cancel <id>', 'stop it; what it has written is still fetched');
  cancel.action(async (id: string) => (await jobs()).cancel(id, cancel.optsWithGlobals()));

  const retry = declare('retry <id>', 'run again the arms that did not complete')
    .option(...DETACH_FLAG)
    .option(...RESTRICTED_FLAG)
    .option(...YES_FLAG);
  retry.action(async (id: string) => (await jobs()).retry(id, retry.optsWithGlobals()));
}
