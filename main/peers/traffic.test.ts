import { expect, test } from 'vitest';
import { Traffic } from './traffic.ts';

test('a wait that would close a circle of any length is refused, for as long as the others last', () => {
  const traffic = new Traffic();
  traffic.beginWait('a', 'b');
  const middle = traffic.beginWait('b', 'c');
  expect(traffic.beginWait('c', 'a')).toBeUndefined();
  middle[Symbol.dispose]();
  expect(traffic.beginWait('c', 'a')).toBeDefined();
});
