import { z } from 'zod';
import { sha256Of } from '../../provenance/store/ledger-line.ts';
import { parseJson } from '../../store/json.ts';
import { promptOf, type Question, type Task } from './task.ts';
import { TASKS } from './tasks.ts';

/** Raise it when an answer could get another grade, since scores from before can then no longer be compared. */
const GRADER_VERSION = 1;

export const SUITE = sha256Of(JSON.stringify([GRADER_VERSION, TASKS, TASKS.map(promptOf)]));

export const Grade = z.object({
  verdict: z.enum(['passed', 'wrong', 'malformed', 'missing']),
  /** The share of its fields that are right. */
  score: z.number().min(0).max(1),
  /** Those that are wrong or malformed. */
  fields: z.array(z.string()),
});
export type Grade = z.infer<typeof Grade>;

const Fields = z.record(z.string(), z.unknown());

/** Words or a code fence around the object do no harm. A second object does, since it would be a second guess. */
export function gradeAnswer({ questions }: Task, text: string): Grade {
  if (text.trim() === '') return { verdict: 'missing', score: 0, fields: [] };
  const { data: answer } = Fields.safeParse(
    parseJson(text.slice(text.indexOf('{'), text.lastIndexOf('}') + 1)),
  );
  if (!answer) return { verdict: 'malformed', score: 0, fields: [] };
  const failing = (holds: (question: Question, value: unknown) => boolean): string[] =>
    Object.entries(questions).flatMap(([field, question]) => (holds(question, answer[field]) ? [] : field));
  const [malformed, wrong] = [failing(isOffered), failing(isCorrect)];
  if (malformed.length > 0) return { verdict: 'malformed', score: 0, fields: malformed };
  const count = Object.keys(questions).length;
  return {
    verdict: wrong.length > 0 ? 'wrong' : 'passed',
    score: (count - wrong.length) / count,
    fields: wrong,
  };
}

function isOffered(question: Question, value: unknown): boolean {
  const option = z.enum(question.options);
  return ('correct' in question ? option : z.array(option)).safeParse(value).success;
}

function isCorrect(question: Question, value: unknown): boolean {
  if ('correct' in question) return value === question.correct;
  return Array.isArray(value) && new Set(value).symmetricDifference(new Set(question.allCorrect)).size === 0;
}
