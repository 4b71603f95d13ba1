import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { plainText, storedText } from './text-form.ts';

const stored = fc.string({ unit: fc.constantFrom('a', 'b', '酵', '\n', '\r\n', '\r', '\uFEFF') });

test('text that was not edited is stored byte for byte', async () => {
  await fc.assert(
    fc.property(stored, (before) => storedText(plainText(before), before) === before),
    { seed: 1, numRuns: 500 },
  );
});

test('whatever was typed is read back', async () => {
  const typed = fc.string({ unit: fc.constantFrom('a', 'b', '\n') });
  await fc.assert(
    fc.property(stored, typed, (before, text) => plainText(storedText(text, before)) === text),
    { seed: 1, numRuns: 2000 },
  );
});

test('with mixed endings, kept and changed lines keep theirs, and new ones get the commonest', () => {
  expect(storedText('new\na\nB\nc\nd\n', 'a\r\nb\nc\r\nd\r\n')).toBe('new\r\na\r\nB\nc\r\nd\r\n');
});
