import { expect, test } from 'vitest';
import { qValuesOf } from './false-discovery.ts';

test('q-values keep their order, never fall as p rises, and share a value among ties', () => {
  const rounded = qValuesOf([0.04, 0.01, 0.03, 0.9, 0.01, 0.035]).map((value) => Number(value.toFixed(12)));
  expect(rounded).toEqual([0.048, 0.03, 0.048, 0.9, 0.03, 0.048]);
  expect([qValuesOf([]), qValuesOf([0, 1])]).toEqual([[], [0, 1]]);
});
