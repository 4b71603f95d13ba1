import { expect, test } from 'vitest';
import { RepetitionWatch } from './repetition.ts';

function getsStuck(intervalMs, outputOf) {
  const watch = new RepetitionWatch();
  return Array.from({ length: 50 }, (_, step) => step).some((step) =>
    watch.isStuck(
      { id: `c${step}`, status: 'completed', command: 'squeue', output: outputOf(step) },
      step * intervalMs,
    ),
  );
}

test('quick identical calls are a loop; patient polling and changing results are not', () => {
  expect(getsStuck(500, () => 'running')).toBe(true);
  expect(getsStuck(30_000, () => 'running')).toBe(false);
  expect(getsStuck(500, (step) => `${step}%`)).toBe(false);
});
