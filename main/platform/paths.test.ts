import { expect, test } from 'vitest';
import { defaultStateDir, pathWithin } from './paths.ts';

test.each([
  ['linux', '/p', '/p/データ/a b.csv', 'データ/a b.csv'],
  ['linux', '/p', '..notes', '..notes'],
  ['linux', '/p', '/p', ''],
  ['linux', '/p', '/p2/a', undefined],
  ['linux', '/p', 'a/../../b', undefined],
  ['win32', 'C:\\Users\\Lab\\実験', 'c:\\users\\lab\\実験\\Data\\a.csv', 'Data/a.csv'],
  ['win32', 'C:\\p', 'data/a.csv', 'data/a.csv'],
  ['win32', 'C:\\p', 'D:\\p\\a.csv', undefined],
  ['win32', '\\\\nas\\lab\\p', '\\\\nas\\lab\\p\\a.csv', 'a.csv'],
] as const)('on %s, within %s, %s is %s', (platform, root, target, expected) => {
  expect(pathWithin(root, target, platform)).toBe(expected);
});

test.each([
  ['linux', '/home/a', {}, '/home/a/.local/state/benchtop'],
  ['linux', '/home/a', { XDG_STATE_HOME: '/scratch' }, '/scratch/benchtop'],
  ['darwin', '/Users/a', {}, '/Users/a/Library/Application Support/Benchtop'],
  ['win32', 'C:\\Users\\a', {}, 'C:\\Users\\a\\AppData\\Local\\Benchtop'],
] as const)('the state folder on %s for %s with %j', (platform, home, environment, expected) => {
  expect(defaultStateDir({ platform, home, environment })).toBe(expected);
});
