import { abbreviate } from '../../shared/domain/skill.ts';
import type { Scores } from '../research/evaluation/scores.ts';
import { table } from './output.ts';

const UNKNOWN = 'not reported';

const TOTALS: Record<string, (scores: Scores) => string> = {
  Agent: ({ entrant }) => entrant?.agent ?? 'outside Benchtop',
  Model: ({ entrant }) => [entrant?.model ?? UNKNOWN, entrant?.effort].filter(Boolean).join(', '),
  Mean: ({ mean }) => mean.toFixed(3),
  'Strict passes': ({ strictPassRate, tasks }) =>
    `${Math.round(strictPassRate * tasks.length)} of ${tasks.length}`,
  Time: ({ seconds }) => (seconds === null ? UNKNOWN : `${seconds.toFixed(1)} s`),
  Cost: ({ cost }) => (cost === null ? UNKNOWN : `$${cost.toFixed(4)}`),
  'Tool calls': ({ toolCalls }) => String(toolCalls ?? UNKNOWN),
  'Edited answers': ({ edited }) => String(edited.length),
  Suite: ({ suite }) => abbreviate(suite),
};

function totalsOf(all: Scores[]): string[][] {
  return Object.entries(TOTALS).map(([label, describe]) => [label, ...all.map(describe)]);
}

export function describeScores(scores: Scores): string {
  const tasks = scores.tasks.map(({ id, score, verdict, fields }) => [
    id,
    `${score.toFixed(2)}  ${verdict}${fields.length > 0 ? `: ${fields.join(', ')}` : ''}`,
  ]);
  return table([...tasks, [], ...totalsOf([scores])]);
}

export function tabulateScores(all: Scores[]): string {
  const cells = Map.groupBy(
    all.flatMap(({ tasks }) => tasks),
    ({ id }) => id,
  );
  const tasks = [...cells].map(([id, grades]) => [
    id,
    ...grades.map(({ score, verdict }) => `${score.toFixed(2)}  ${verdict}`),
  ]);
  return table([['', ...all.map(({ name }) => name)], ...tasks, [], ...totalsOf(all)]);
}
