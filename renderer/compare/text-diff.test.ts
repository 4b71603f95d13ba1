import { expect, test } from 'vitest';
import { diffRows, piecesOf } from './text-diff.ts';

const table = (rows: number, value: (row: number) => string) =>
  Array.from({ length: rows }, (_, row) => `${row},${value(row)}`).join('\n');

test('a changed line stands beside the one that it replaced', () => {
  expect(diffRows('a\nb\nc\n', 'a\nB\nnew\nc\n')).toEqual([
    { kind: 'same', before: { number: 1, text: 'a' }, after: { number: 1, text: 'a' } },
    { kind: 'changed', before: { number: 2, text: 'b' }, after: { number: 2, text: 'B' } },
    { kind: 'changed', after: { number: 3, text: 'new' } },
    { kind: 'same', before: { number: 3, text: 'c' }, after: { number: 4, text: 'c' } },
  ]);
});

test('distant changes have a gap between them', () => {
  const after = table(100, (row) => (row === 10 || row === 90 ? 'y' : 'x'));
  const kinds = diffRows(
    table(100, () => 'x'),
    after,
  ).map(({ kind }) => kind);
  expect(kinds.filter((kind) => kind !== 'same')).toEqual(['changed', 'gap', 'changed']);
});

test('line endings are no difference', () => {
  expect(diffRows('a\r\nb\r\n', 'a\nb')).toEqual([]);
});

test('a table with new numbers throughout is compared row by row', () => {
  const rows = diffRows(
    table(20_000, () => 'x'),
    table(20_000, () => 'y'),
  );
  expect(rows).toHaveLength(20_000);
  expect(rows.at(-1)).toMatchObject({ before: { text: '19999,x' }, after: { text: '19999,y' } });
});

test('the changed cell of a row is marked', () => {
  expect(piecesOf('a,25,c', 'a,24,c').filter(({ changed }) => changed)).toEqual([
    { text: '25', changed: true },
  ]);
});
