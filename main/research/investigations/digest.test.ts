import { expect, test } from 'vitest';
import { digestOf, MAX_DIGEST_LENGTH } from './digest.ts';

test('the digest stays bounded, keeps the newest of each part, and counts the rest', () => {
  const long = 'word '.repeat(4000);
  const many = (count: number, make: (number: number) => object) =>
    Array.from({ length: count }, (_, index) => make(index + 1));
  const statuses = ['pending', 'supported', 'rejected'];
  const digest = digestOf(
    {
      iterations: many(100, (number) => ({
        number,
        state: 'done',
        headline: long.slice(0, 200),
        summary: long,
        notices: many(20, () => ({ message: long })),
      })),
      feedback: many(100, (number) => ({ text: `note ${number} ${long}`, isHeard: number < 100 })),
    },
    {
      findings: many(1000, (number) => ({ label: `F${number}`, title: 'Title', evidence: long })),
      hypotheses: many(999, (number) => ({
        label: `H${number}`,
        status: statuses[number % 3],
        statement: long,
      })),
      plans: many(1000, (number) => ({ id: number, label: `P${number}`, testOracle: long })),
      tests: many(1000, (number) => ({ label: `T${number}`, name: long, pValue: 0.01, qValue: 0.02 })),
    },
  );
  expect(digest.length).toBeLessThan(MAX_DIGEST_LENGTH);
  for (const newest of [
    '- 100. ',
    'F1000:',
    'H998 (rejected)',
    'H999 (pending)',
    'T1000:',
    'NEW: note 100',
  ]) {
    expect(digest).toContain(newest);
  }
  expect(digest).toContain('(993 earlier ones are left out.');
});
