import { expect, test } from 'vitest';
import { spokenPart } from './spoken.ts';

test('an answer is spoken without its marks', () => {
  expect(spokenPart('# Fit\nIt is **49.7 g**, see [`fit.py`](fit.py).')).toEqual({
    text: 'Fit\nIt is 49.7 g, see fit.py.',
    isWhole: true,
  });
});

test('code and tables are left for the reader to visit', () => {
  const { text, isWhole } = spokenPart('Before.\n```r\nx <- 1\n\ny\n```\n| a | b |\n|---|---|\nAfter.');
  expect([text.split(/\s+/), isWhole]).toEqual([['Before.', 'After.'], false]);
});

test('a long answer stops at the end of a sentence', () => {
  const { text, isWhole } = spokenPart('The slope is 49.7 g/mm. '.repeat(1000));
  expect([text.length, text.endsWith('g/mm.'), isWhole]).toEqual([791, true, false]);
});
