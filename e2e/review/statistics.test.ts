import { execFileSync } from 'node:child_process';
import { describe, expect, test } from 'vitest';
import { grim, isPossibleMean } from '../../main/review/checks/reported/grim.ts';
import { pValue } from '../../main/review/checks/reported/p-values.ts';
import { statcheck } from '../../main/review/checks/reported/statcheck.ts';
import { lacks } from '../support/requirements.ts';
import { subjectOf } from './subject.ts';

test.each([
  ['t(28) = 2.20, p = .036', ''],
  ['t(28) = 2.20, p = .04', ''],
  ['t(28) = 2.20, p = .03', 'inconsistent warning'],
  ['F(2, 65) = 3.02, p < .05', 'decision error'],
  ['z = 1.96, p < .05', ''],
  ['t(28)=−2.20,p=0.06', 'decision error'],
  ['*t*(27.4) = 2.20, *ns*', 'decision error'],
  ['t(28) = 1.2, n.s.', ''],
  ['t(28) = 9.10, p = .000', 'zero warning'],
  ['F(l, 1,200) = 1,100.5, p > .01', 'inconsistent warning'],
  ['r(48) = .30, p = .034', ''],
  ['r(48) = .30, p = .34', 'decision error'],
  ['r(48) = 1.30, p = .34', ''],
  ['χ²(2, N = 1,090) = 4.10, p = .13', ''],
  [String.raw`$\chi^2(2, N=90) = 4.10$, $p = .013$`, 'decision error'],
  ['χ2(1) = 9000, p < .001', ''],
  ['Qb(3) = 8.5, p = .02', 'inconsistent warning'],
  ['t(99) = 6.50, p = 3.3 × 10⁻⁹', ''],
  ['t(99) = 6.50, p = 3.3e-7', 'inconsistent warning'],
  ['t(28) < 1, p > .3', ''],
  ['t(28) < 1, p = .01', 'decision error'],
  ['t(28) > 3, p < .0001', ''],
  ['t(28) > 3, p = .2', 'decision error'],
  ['t(28) >= 1, p = .01', ''],
  ['at 3 Hz = 1.0, p = .01', ''],
  ['t(28) = 1.80, p = .041, one-tailed', ''],
  ['Tests were one-tailed. It rose, t(28) = 1.80, p = .041', 'inconsistent note'],
  ['t(28) = 2.20, p = .11 (Bonferroni)', 'inconsistent note'],
])('statcheck: %s', async (text, expected) => {
  const remarks = await statcheck(await subjectOf({ 'a.md': `${text}.` }));
  expect(remarks.map(({ check, severity }) => `${check.replace('statcheck.', '')} ${severity}`).join()).toBe(
    expected,
  );
});

describe.skipIf(lacks('r'))('with R', () => {
  test('p-values agree with pt, pf, pchisq and pnorm, far into the tails', () => {
    const cases = [0, 0.3, 1.96, 4.5, 12, 35].flatMap((x) =>
      [1, 2.5, 28, 1200, 250_000].flatMap((df) => [
        [pValue('t', x, [df]), `2 * pt(${x}, ${df}, lower = F)`],
        [pValue('F', x, [3, df]), `pf(${x}, 3, ${df}, lower = F)`],
        [pValue('χ2', x * df, [df]), `pchisq(${x * df}, ${df}, lower = F)`],
        [pValue('z', x, []), `2 * pnorm(-${x})`],
      ]),
    );
    const input = cases.map(([, call]) => `cat(sprintf("%.15e\\n", ${call}))`).join('\n');
    const printed = execFileSync('Rscript', ['--vanilla', '-'], { input, env: { PATH: process.env.PATH } });
    const fromR = String(printed).trim().split('\n').map(Number);
    expect(
      cases.filter(([p], index) => !(Math.abs(p - fromR[index]) <= 1e-8 * fromR[index] + 1e-300)),
    ).toEqual([]);
  });
});

test.each([
  ['5.19', 28, false, false],
  ['5.19', 32, false, true],
  ['2.84', 32, false, true],
  ['71', 43, true, false],
  ['2.12', 8, false, true],
  ['2.13', 8, false, true],
  ['2.10', 8, false, false],
  ['5.19', 100, false, undefined],
])('GRIM: %s of %i', (mean, count, isPercentage, expected) => {
  expect(isPossibleMean(mean, count, isPercentage)).toBe(expected);
});

test.each([
  ['On a 7-point scale, liking was high (M = 5.19, SD = 1.1, n = 28).', 1],
  ['On a 7-point scale, liking was high (M = 5.19, SD = 1.1, n = 32).', 0],
  ['Likert ratings differed between cats (M = 5.19, n = 32) and dogs (n = 28, M = 5.19).', 1],
  ['The mean number of errors was 5.19 (N = 28).', 1],
  ['Weight was high (M = 5.19, n = 28).', 0],
  ['Two items on a Likert scale gave M = 2.84, n = 16.', 0],
  ['We asked five questions.\n\nLikert scores were high (M = 5.19, n = 28).', 0],
  ['Likert ratings (N = 28) differed between cats (M = 5.19) and dogs (M = 4.19).', 0],
  ['In all, 71% of the 43 patients improved.', 1],
  ['In all, 72% of the 43 patients improved.', 0],
  ['More than 71% of the 43 patients improved.', 0],
])('GRIM in prose: %s', async (text, count) => {
  expect(grim(await subjectOf({ 'a.md': text }))).toHaveLength(count);
});
