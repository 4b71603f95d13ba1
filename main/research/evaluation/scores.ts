import { z } from 'zod';
import { Choices } from '../../../shared/domain/message.ts';
import { abbreviate } from '../../../shared/domain/skill.ts';
import { Problem } from '../../../shared/problems/problem.ts';
import { sha256Of } from '../../provenance/store/ledger-line.ts';
import { readDocument, writeDocument } from '../../store/document.ts';
import type { Evaluation } from './evaluation.ts';
import { Grade, gradeAnswer } from './grading.ts';
import type { Task } from './task.ts';
import { TASKS } from './tasks.ts';

const SCORES_FILE = 'scores.json';

/** Null where it is not known, which is not the same as nothing. */
const Effort = z.object({
  seconds: z.number().nullable(),
  cost: z.number().nullable(),
  toolCalls: z.int().nullable(),
});

const Scores = Effort.extend({
  name: z.string(),
  suite: z.string(),
  entrant: Choices.nullable(),
  /** The tasks whose answers are not as the entrant gave them. */
  edited: z.array(z.string()),
  mean: z.number(),
  strictPassRate: z.number(),
  tasks: z.array(Grade.extend({ id: z.string(), ...Effort.shape })),
});
export type Scores = z.infer<typeof Scores>;

const FORMAT = { version: 1, schema: Scores };

export function grade(evaluation: Evaluation): Scores {
  const { suite, entrant, attempts } = evaluation.read();
  const tasks = TASKS.map((task) => {
    const { seconds = null, cost = null, toolCalls = null } = attempts[task.id] ?? {};
    return { id: task.id, ...gradeAnswer(task, evaluation.answerTo(task)), seconds, cost, toolCalls };
  });
  const tried = tasks.filter(({ id, verdict }) => attempts[id] ?? verdict !== 'missing');
  const total = (field: keyof typeof Effort.shape): number | null => {
    const known = tried.flatMap((task) => task[field] ?? []);
    return known.length > 0 && known.length === tried.length ? sum(known) : null;
  };
  const isEdited = (task: Task): boolean =>
    sha256Of(evaluation.answerTo(task)) !== (attempts[task.id]?.answerSha256 ?? sha256Of(''));
  const scores = {
    name: evaluation.name,
    suite,
    entrant,
    edited: entrant ? TASKS.filter(isEdited).map(({ id }) => id) : [],
    mean: sum(tasks.map(({ score }) => score)) / tasks.length,
    strictPassRate: tasks.filter(({ verdict }) => verdict === 'passed').length / tasks.length,
    seconds: total('seconds'),
    cost: total('cost'),
    toolCalls: total('toolCalls'),
    tasks,
  };
  writeDocument(evaluation.file(SCORES_FILE), FORMAT, scores);
  return scores;
}

/** As each was last graded, so that the runs of an earlier suite can still be set side by side. */
export function comparableScores(evaluations: Evaluation[]): Scores[] {
  const all = evaluations.map((evaluation) => {
    const { name, exists } = evaluation;
    const scores = readDocument(evaluation.file(SCORES_FILE), FORMAT);
    if (!scores) throw new Problem(exists ? 'evaluationNotGraded' : 'evaluationUnknown', { name });
    return { ...scores, name };
  });
  if (new Set(all.map(({ suite }) => suite)).size === 1) return all;
  throw new Problem('suitesDiffer', {
    suites: all.map(({ name, suite }) => `${name} has ${abbreviate(suite)}`).join(', '),
  });
}

function sum(values: number[]): number {
  return values.reduce((total, value) => total + value, 0);
}
