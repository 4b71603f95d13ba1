import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { describeSeconds, gpusOf, gridOf, megabytesOf, secondsOf } from './job-terms.ts';

test('a time limit is read as people and Slurm write it, and refused where they disagree', async () => {
  for (const typed of ['90', '90m', ' 1.5H ', '1,5 hours', '1h 30min', '01:30:00', '0-01:30']) {
    expect([typed, secondsOf(typed)]).toEqual([typed, 5400]);
  }
  expect(secondsOf('2-12')).toBe(60 * 3600);
  for (const typed of ['1:30', '0', 'soon', '-5m', '3 months', '999d', '']) {
    expect(() => secondsOf(typed), typed).toThrow('not a clear time limit');
  }
  await fc.assert(
    fc.property(
      fc.integer({ min: 1, max: 3e7 }),
      (seconds) => secondsOf(describeSeconds(seconds)) === seconds,
    ),
    { seed: 1 },
  );
});

test('memory needs a unit, and GPUs may have a type', () => {
  expect(['8G', '8 gb', '8GiB', '8192M', '0.5T'].map(megabytesOf)).toEqual([8192, 8192, 8192, 8192, 524_288]);
  for (const typed of ['8', '1,024M', '0G']) {
    expect(() => megabytesOf(typed), typed).toThrow('amount of memory');
  }
  expect(['2', 'T4', 'a100:4'].map(gpusOf)).toEqual([
    { count: 2 },
    { type: 'T4', count: 1 },
    { type: 'a100', count: 4 },
  ]);
});

test('a grid is read from lines', () => {
  expect(gridOf(['rate = 0.1, 0.01,', '', '{layers}: 64,64; 128', 'rate=1'])).toEqual({
    rate: ['0.1', '0.01', '1'],
    layers: ['64,64', '128'],
  });
  expect(() => gridOf(['0.1, 0.01'])).toThrow('not a parameter with values');
});
