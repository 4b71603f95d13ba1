import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { plainTex } from '../documents/plain-maths.ts';
import { Reading } from '../documents/reading.ts';
import { mentionsIn } from './mentions.ts';
import { numeralsIn } from './numerals.ts';

test.each([
  ['1,234.5', 1234.5, 0.1],
  ['1.234,5', 1234.5, 0.1],
  ['12\u202F345', 12_345, 1],
  ['0,125', 0.125, 0.001],
  ['3,14', 3.14, 0.01],
  ['−0.12', -0.12, 0.01],
  ['–0.120', -0.12, 0.001],
  ['.036', 0.036, 0.001],
  ['3.2 × 10⁻⁴', 3.2e-4, 1e-5],
  ['3.2x10^-4', 3.2e-4, 1e-5],
  ['3.2 × 10−4', 3.2e-4, 1e-5],
  ['3.2E+04', 32_000, 1000],
  [plainTex(String.raw`1.2\times10^{-3}`), 1.2e-3, 1e-4],
  [plainTex(String.raw`1{,}234.5`), 1234.5, 0.1],
  [plainTex(String.raw`12\,345`), 12_345, 1],
  ['1.2 million', 1.2e6, 1e5],
  ['12 %', 12, 1],
])('%s is understood', (text, value, step) => {
  expect(numeralsIn(`It was ${text}, then.`)).toMatchObject([{ text, value, step }]);
});

test('a dash between two numbers is a range', () => {
  const values = numeralsIn('3.1–4.2, 5-7, 10%-12% and (-3 to −1)').map(({ value }) => value);
  expect(values).toEqual([3.1, 4.2, 5, 7, 10, 12, -3, -1]);
});

test('whatever a program prints is read back', async () => {
  const sizes = fc.double({ min: -1e12, max: 1e12, noNaN: true }).filter((value) => Math.abs(value) > 1e-200);
  const readsBack = (value) => {
    expect(numeralsIn(`x = ${value}`).map((each) => each.value)).toEqual([value]);
  };
  await fc.assert(fc.property(sizes, readsBack), { seed: 1 });
});

function results(text) {
  const reading = new Reading();
  reading.write(text, { path: 'a.md', line: 1 });
  return mentionsIn(reading.finish('markdown', 'a.md').passages)
    .filter(({ weight }) => weight !== 'count')
    .map((mention) => mention.text);
}

test.each([
  'Between 2007 and 2009, and again in 2020–21 and the 1990s.',
  'See Figure 12, Figs. 13 and 14, Table S11, Section 3.2.1, Sections 4.1–4.3, Eq. (17) and p. 114.',
  'Others agree [12], [13–15, 27] (Gorman et al., 2014, p. 31; Horst 2020).',
  'With α = 0.05, p < .001, FDR < 0.1, p < 5 × 10⁻⁸, 95% CIs, 80% power and ±1.96 errors.',
  'CO2, H1N1, COVID-19, IL-10, 16S, GPT-4.1, the 21st century, m^-2 and x_12.',
  'On 2024-03-15, 15/03/2024 or 15 March 2024, at 14:30.',
  'With Python 3.11, scipy 1.10.1 and version 2.4, at https://example.org/12.5 (doi:10.1371/journal.pone.0090081).',
  'Nests lay at 64°46′S, 64° 03′ 12″ W and at 62.23°S.',
  'It was funded by grants 1543256 and 2012444, under agreement No. 640891.',
])('no result is seen in: %s', (text) => {
  expect(results(text)).toEqual([]);
});

test.each([
  ['The groups differ, t(28) = 2.20, p = .036, F(2, 65) = 3.02.', ['2.20', '.036', '3.02']],
  ['The slope was 49.7 (95% CI [46.7, 52.7]; n = 2014).', ['49.7', '46.7', '52.7', '2014']],
  ['The median was 18 (IQR [12, 34]), in group 2 it was 21.', ['18', '12', '34', '21']],
  ['It rose by 5% in March 2020, to 1950 g.', ['5%', '1950']],
  ['平均体重は4201.8 gで、差は12.5%だった。', ['4201.8', '12.5%']],
  ['It warmed by 1.5 °C, and turned 12.5° North of that.', ['1.5', '12.5']],
  ['The model 0.93 beat the line 0.87.', ['0.93', '0.87']],
])('the results of: %s', (text, expected) => {
  expect(results(text)).toEqual(expected);
});
