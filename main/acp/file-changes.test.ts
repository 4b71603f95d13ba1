import { expect, test } from 'vitest';
import { describeEdit } from './file-changes.ts';

test('an edit is shown relative to the project, as hunks with their counts', () => {
  const change = describeEdit('/p', {
    path: '/p/src/a.py',
    oldText: 'a\n--b\nc\n',
    newText: 'a\n++B\nc\nd\n',
  });
  expect(change).toEqual({
    path: 'src/a.py',
    patch: '@@ -1,3 +1,4 @@\n a\n---b\n+++B\n c\n+d\n',
    added: 2,
    removed: 1,
  });
});

test('a huge rewrite is counted in full and shown in part', () => {
  const lines = (prefix) => Array.from({ length: 40_000 }, (_, index) => `${prefix}${index}\n`).join('');
  const change = describeEdit('/p', { path: '/elsewhere/big.csv', oldText: lines('a'), newText: lines('b') });
  expect(change).toMatchObject({ path: '/elsewhere/big.csv', added: 40_000, removed: 40_000 });
  expect(change.patch).toMatch(/more characters are not shown\n$/);
});
