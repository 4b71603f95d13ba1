import { Evaluation } from '../../research/evaluation/evaluation.ts';
import { SUITE } from '../../research/evaluation/grading.ts';
import { comparableScores, grade } from '../../research/evaluation/scores.ts';
import { TASKS } from '../../research/evaluation/tasks.ts';
import { putOpenTasks } from '../examination.ts';
import type { ProjectFlags } from '../flags.ts';
import { existingOrNewProject, existingProject } from '../locate-project.ts';
import { printResult } from '../output.ts';
import { describeScores, tabulateScores } from '../scores-text.ts';
import type { TurnFlags } from '../turn-flags.ts';

export function init(typed: string, flags: ProjectFlags): void {
  const evaluation = new Evaluation(existingOrNewProject(flags), typed);
  evaluation.create();
  const { name, path } = evaluation;
  printResult(
    flags,
    { name, path, suite: SUITE, tasks: TASKS.map(({ id }) => id) },
    () =>
      `${path} has ${TASKS.length} prompts. Put them to an agent with \`benchtop eval run\`, or fill in ${path}/answers and use \`benchtop eval grade\`.`,
  );
}

export async function run(name: string, flags: TurnFlags): Promise<void> {
  const evaluation = new Evaluation(existingOrNewProject(flags), name);
  if (!evaluation.exists) evaluation.create();
  using _claim = evaluation.claim();
  await putOpenTasks(evaluation, flags);
  printResult(flags, grade(evaluation), describeScores);
}

export function gradeNamed(name: string, flags: ProjectFlags): void {
  printResult(flags, grade(new Evaluation(existingProject(flags), name)), describeScores);
}

export function compare(names: string[], flags: ProjectFlags): void {
  const root = existingProject(flags);
  printResult(flags, comparableScores(names.map((name) => new Evaluation(root, name))), tabulateScores);
}
