import { Argument, type Command, InvalidArgumentError, Option } from 'commander';
import type { Gate } from '../../../shared/domain/loop.ts';
import { commaSeparated, DIRECTORY_FLAG, fraction, wholeNumber } from '../flags.ts';

const actions = (): Promise<typeof import('../actions/loop.ts')> => import('../actions/loop.ts');

const GATE = /^\s*([^=]+?)\s*=\s*(command|review|reproduce|reported)\s*:\s*(\S.*)$/is;
const GATE_FORMS = 'NAME=command:CMD, NAME=review:FILE, NAME=reproduce:FILE or NAME=reported:CRITERION';
const amount = fraction(Number.MAX_SAFE_INTEGER);

function gate(typed: string, earlier: Gate[] = []): Gate[] {
  const [, name, check, target] = GATE.exec(typed) ?? [];
  if (!name || !check || !target) throw new InvalidArgumentError(`Give ${GATE_FORMS}.`);
  return [...earlier, { name, check: check.toLowerCase() as Gate['check'], target }];
}

function names(typed: string, earlier: string[] = []): string[] {
  return [...earlier, ...commaSeparated(typed)];
}

export function declareLoop(program: Command): void {
  const loop = program
    .command('loop')
    .description('iterate towards an objective, under gates that Benchtop checks');
  const step = (name: string, description: string): Command =>
    loop
      .command(name)
      .description(description)
      .option(...DIRECTORY_FLAG);

  const init = step('init', 'fix the contract')
    .requiredOption('--objective <text>', 'what is to be reached')
    .requiredOption('--gate <gate>', `${GATE_FORMS}; repeat for several`, gate)
    .option('--max-iterations <n>', '8 by default', wholeNumber(1, 1000))
    .option(
      '--stall-limit <n>',
      'iterations in a row with too little progress; 2 by default',
      wholeNumber(1, 1000),
    )
    .option('--min-progress <fraction>', '0.01 by default', fraction(1))
    .option('--budget <amount>', 'in the unit of the costs that are traced', amount)
    .option('--capability <name>', 'approve something that its plans may use; repeat for several', names)
    .option(
      '--gate-seconds <n>',
      "the most that a gate's command may take; 1800 by default",
      wholeNumber(1, 86_400),
    );
  init.action(async () => (await actions()).init(init.optsWithGlobals()));

  const plan = step('plan <action...>', 'say what this iteration will do').option(
    '--capability <name>',
    'something approved that it will use; repeat for several',
    names,
  );
  plan.action(async (words: string[]) => (await actions()).plan(words.join(' '), plan.optsWithGlobals()));

  const trace = step(
    'trace <summary...>',
    "say what was done; the ledger's runs since the plan are added",
  ).option('--cost <amount>', 'what it cost', amount);
  trace.action(async (words: string[]) => (await actions()).trace(words.join(' '), trace.optsWithGlobals()));

  const evaluate = step(
    'evaluate [gate]',
    'run the gates, or report on one that cannot be run; exit 1 if one fails',
  )
    .addOption(new Option('--verdict <verdict>', 'of a reported gate').choices(['pass', 'fail']))
    .option('--evidence <text>', 'with --verdict')
    .option('--score <fraction>', 'with --verdict fail, how near it came', fraction(1))
    .option('--yes', 'run commands from another machine without asking');
  evaluate.action(async (name?: string) => (await actions()).evaluate(name, evaluate.optsWithGlobals()));

  const decide = step('decide', 'end the iteration')
    .addArgument(new Argument('<decision>').choices(['succeed', 'continue', 'stop']))
    .option('--next-action <text>', 'needed to continue')
    .option('--reason <text>', 'why');
  decide.action(async (decision: 'succeed' | 'continue' | 'stop') =>
    (await actions()).decide(decision, decide.optsWithGlobals()),
  );

  const status = step('status', 'show the gates, and what is due');
  status.action(async () => (await actions()).status(status.optsWithGlobals()));
}
