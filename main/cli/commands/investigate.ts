import { type Command, InvalidArgumentError } from 'commander';
import { DIRECTORY_FLAG, PROJECT_FLAG, wholeNumber } from '../flags.ts';

const actions = (): Promise<typeof import('../actions/investigate.ts')> =>
  import('../actions/investigate.ts');

function amount(typed: string): number {
  const value = Number(typed.trim().replace(/^\$/, ''));
  if (value > 0 && Number.isFinite(value)) return value;
  throw new InvalidArgumentError('Give a number above 0, with a point for decimals, such as 2.5.');
}

export function declareInvestigate(program: Command): void {
  const investigate = program
    .command('investigate')
    .description(
      'have an agent work on a question by itself, and write a report whose findings can be checked',
    )
    .argument('<question...>')
    .option(
      '--data <file>',
      'a data file or folder, which is kept read-only; repeat it for more',
      (file, earlier: string[] | undefined) => [...(earlier ?? []), file],
    )
    .option('--iterations <count>', 'at most this many (10)', wholeNumber(1, 100))
    .option('--budget <usd>', 'stop at this cost, in US dollars', amount)
    .option('--hours <count>', 'stop after this much work (12)', amount)
    .option('--coinvestigate', 'pause for feedback after each iteration')
    .option('--agent <name>', 'opencode, claude, codex, gemini, pi, or one that you added')
    .option('--account <name>', "one of the agent's accounts")
    .option('--model <provider/model>', 'the model, instead of the default')
    .option('--effort <level>', 'how hard a reasoning model thinks')
    .option('--network', 'let its commands go online')
    .option('--yes', 'go ahead with the plan without showing it first')
    .option('--wait', 'follow it to its end, and exit 0 only if it completes')
    .option('--quiet', 'print no progress')
    .option(...DIRECTORY_FLAG)
    .option(...PROJECT_FLAG);
  investigate.action(async (words: string[]) =>
    (await actions()).start(words.join(' '), investigate.optsWithGlobals()),
  );

  const list = investigate
    .command('ls')
    .alias('list')
    .description("list the project's investigations, newest first");
  list.action(async () => (await actions()).list(list.optsWithGlobals()));

  const steer = investigate
    .command('steer <id> <feedback...>')
    .description('give feedback at any time, or have the plan revised');
  steer.action(async (id: string, words: string[]) =>
    (await actions()).steer(id, words.join(' '), steer.optsWithGlobals()),
  );

  const verbs = [
    ['show', 'get', 'print its plan, iterations, hypotheses and findings'],
    ['continue', 'proceed', 'confirm the plan, or end a pause'],
    ['finish', 'finish', 'begin no further iteration, and write the report'],
    ['cancel', 'cancel', 'stop at once, keeping what was recorded'],
    ['retry', 'retry', 'go on from where it failed or was cancelled'],
  ] as const;
  for (const [verb, method, description] of verbs) {
    const command = investigate.command(`${verb} <id>`).description(description);
    command.action(async (id: string) => (await actions()).act(method, id, command.optsWithGlobals()));
  }

  const followUp = investigate
    .command('follow-up <id>')
    .description("start a conversation that knows what it found, and print that session's id");
  followUp.action(async (id: string) => (await actions()).followUp(id, followUp.optsWithGlobals()));

  const correct = investigate
    .command('q-values <folder>')
    .description("make q-values.csv from the tests.json in an investigation's folder, recorded");
  correct.action(async (folder: string) =>
    (await import('../actions/q-values.ts')).qValues(folder, correct.optsWithGlobals()),
  );
}
