import type { Command } from 'commander';
import { DIRECTORY_FLAG } from '../flags.ts';
import { TIMEOUT_FLAG } from '../turn-flags.ts';

const actions = (): Promise<typeof import('../actions/eval.ts')> => import('../actions/eval.ts');

export function declareEval(program: Command): void {
  const evaluate = program
    .command('eval')
    .description('put eight decisions of research practice to an agent, and score its answers')
    .option(...DIRECTORY_FLAG);

  const init = evaluate
    .command('init <name>')
    .description('write the prompts to evaluations/NAME, and freeze the suite');
  init.action(async (name: string) => (await actions()).init(name, init.optsWithGlobals()));

  const run = evaluate
    .command('run <name>')
    .description('put each task that is still open to an agent, in a fresh context, and then grade')
    .option('--agent <name>', 'opencode, claude, codex, gemini, pi, or one that you added')
    .option('--specialist <name>', 'a Specialist, with the agent that --agent names')
    .option('--account <name>', "one of the agent's accounts")
    .option('--model <provider/model>', 'the model, instead of the default')
    .option('--effort <level>', 'how hard a reasoning model thinks')
    .option(TIMEOUT_FLAG[0], 'for each task (300)', TIMEOUT_FLAG[2])
    .option('--quiet', 'print no progress');
  run.action(async (name: string) => (await actions()).run(name, run.optsWithGlobals()));

  const grade = evaluate.command('grade <name>').description('score the answers, and write scores.json');
  grade.action(async (name: string) => (await actions()).gradeNamed(name, grade.optsWithGlobals()));

  const compare = evaluate
    .command('compare <name> <others...>')
    .description('set graded runs of one suite side by side');
  compare.action(async () => (await actions()).compare(compare.args, compare.optsWithGlobals()));
}
