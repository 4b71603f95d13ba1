import { gzipSync } from 'node:zlib';
import * as fc from 'fast-check';
import { zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { compareBytes } from './compare.ts';
import type { Leeway } from './leeway.ts';

const minuteFrom = (time: string): Leeway['recordedAt'] => [[Date.parse(time), Date.parse(time) + 60_000]];
const LEEWAY: Leeway = {
  tolerance: 1e-9,
  recordedAt: minuteFrom('2025-03-04T10:00:00Z'),
  repeatedAt: minuteFrom('2026-11-20T23:30:00Z'),
  roots: ['/old/place', '/scratch'],
};
const compare = (recorded: string | Uint8Array, now: string | Uint8Array) =>
  compareBytes(Buffer.from(recorded), Buffer.from(now), LEEWAY);

const UUIDS = ['1', '2', '3'].map((digit) => `${digit.repeat(8)}-aaaa-bbbb-cccc-dddddddddddd`);

test.each([
  ['made 2025-03-04T10:00:07.123+00:00', 'made 2026-11-21T08:30:02.9+09:00', 'dates'],
  ['Tue Mar  4 11:00:07 CET 2025', 'Fri Nov 20 23:30:02 UTC 2026', 'dates'],
  ['on March 4, 2025.', 'on November 21, 2026.', 'dates'],
  ['k,0.30000000000000004,3', 'k,0.3,3.0', 'numbers'],
  ['p = 1.0000000001e-20', 'p = 1e-20', 'numbers'],
  ['read /old/place/a.csv', 'read /scratch/a.csv', 'paths'],
  [
    '<g id="p0123456789"/>\n<a b="url(#p0123456789)"/>',
    '<g id="pabcdefabcd"/>\n<a b="url(#pabcdefabcd)"/>',
    'ids',
  ],
  [`{"id": "${UUIDS[0]}"}`, `{"id": "${UUIDS[1]}"}`, 'ids'],
])('%s is equivalent to %s', (recorded, now, allowance) => {
  expect(compare(recorded, now)).toEqual({ verdict: 'equivalent', allowances: [allowance] });
});

test.each([
  ['a date that is data', 'visit,2020-01-01', 'visit,2020-01-02'],
  ['a count', 'n 1000000000001', 'n 1000000000002'],
  ['a tiny p-value', '1e-20', '1e-30'],
  ['a sign', '-0.5', '0.5'],
  ['a sample id', `id\n${UUIDS[0]}`, `id\n${UUIDS[1]}`],
  ['a reference', `<a>${UUIDS[0]} ${UUIDS[0]}</a>`, `<a>${UUIDS[1]} ${UUIDS[2]}</a>`],
  ['a missing line', 'a\nb\n', 'a\n'],
  ['digits in binary data', '\0 1.00000000001', '\0 1.00000000002'],
  [
    'a damaged PDF',
    '%PDF-1 /Filter /FlateDecode stream\na endstream',
    '%PDF-1 /Filter /FlateDecode stream\nb endstream',
  ],
])('%s makes a difference', (_what, recorded, now) => {
  expect(compare(recorded, now).verdict).toBe('different');
});

test('says where a text first differs', () => {
  expect(compare('a\nslope 1.5\n', 'a\nslope 1.6\n').difference).toEqual({
    line: 2,
    recorded: 'slope 1.5',
    now: 'slope 1.6',
  });
});

test('looks inside compressed files', () => {
  const sheet = (text: string, mtime: string) => zipSync({ 'a.xml': [Buffer.from(text), { mtime }] });
  expect(compare(sheet('1.5', '2025-03-04'), sheet('1.5', '2026-11-20')).allowances).toEqual(['dates']);
  expect(compare(sheet('1.5', '2025-03-04'), sheet('1.6', '2025-03-04')).verdict).toBe('different');
  const text = 'a,b\n'.repeat(100);
  expect(compare(gzipSync(text, { level: 0 }), gzipSync(text)).allowances).toEqual(['packaging']);
});

test('no change to a table of whole numbers and words is let pass', async () => {
  const table = fc
    .array(fc.oneof(fc.nat().map(String), fc.constantFrom('a', 'é', ',', '\n', '-', ' ')))
    .map((cells) => cells.join(''));
  await fc.assert(
    fc.property(
      table,
      table,
      table,
      (shared, one, other) => one === other || compare(shared + one, shared + other).verdict === 'different',
    ),
    { seed: 1974 },
  );
});
