import { placeIn } from '../../documents/document.ts';
import { sentenceAround } from '../../documents/sentences.ts';
import type { Remark } from '../../remark.ts';
import type { Subject } from '../check.ts';
import type { pValue } from './p-values.ts';
import { type Printed, type ReportedTest, reportedTests } from './reported-tests.ts';

const ALPHA = 0.05;
const NOT_SIGNIFICANT: Printed = { value: ALPHA, step: 0.01, relation: '>' };
const ONE_TAILED = /\b(one|1)[- ](sided|tailed)|\bdirectional (test|hypothes)/i;
const CORRECTED = /\b(corrected|adjusted|Bonferroni|Holm|Tukey|FDR|Greenhouse|Huynh)/i;

interface Verdict {
  computed: number;
  isError: boolean;
  changesDecision: boolean;
}

/** By statcheck's rules, which allow for the rounding of both numbers. With `share` 0.5, the test is one-tailed. */
function judge(
  { statistic, df, size, p = NOT_SIGNIFICANT }: ReportedTest,
  pOf: typeof pValue,
  share = 1,
): Verdict {
  const [high = 0, computed = 0, low = 0] = [-0.5, 0, 0.5].map(
    (offset) => share * pOf(statistic, Math.max(0, size.value + offset * size.step), df),
  );
  const inSteps = (value: number): number => Math.round(value / p.step);
  const [P, steps] = [p.value, inSteps(p.value)];
  const [claims, is] = [P <= ALPHA, computed <= ALPHA];
  // By the statistic's relation and then p's: whether it is an error, and whether that changes the decision.
  const table: Record<string, [boolean, boolean]> = {
    '==': [steps > inSteps(high) || steps < inSteps(low), claims !== is],
    '=<': [P < low, claims && !is],
    '=>': [P > high, P >= ALPHA && is],
    '<=': [steps < inSteps(high), claims && computed >= ALPHA],
    '<<': [P < high, claims && computed >= ALPHA],
    '>=': [steps > inSteps(low), !claims && is],
    '>>': [P > low, P >= ALPHA && is],
  };
  const [isInconsistent = false, differs = false] = table[size.relation + p.relation] ?? [];
  const isError = isInconsistent || P === 0;
  return { computed, isError, changesDecision: isError && differs };
}

function remarkOn(
  test: ReportedTest,
  { computed, changesDecision }: Verdict,
  excuse: string | undefined,
): Omit<Remark, 'place'> {
  const shown = computed < 1e-4 ? computed.toExponential(1) : computed.toPrecision(3);
  const start = `"${test.text}" does not add up: ${computed === 0 ? 'p is below 1e-300' : `the statistic gives p = ${shown}`}`;
  const about = test.text;
  if (test.p?.value === 0 && !changesDecision) {
    return {
      check: 'statcheck.zero',
      severity: 'warning',
      about,
      message: `In "${test.text}", p cannot be zero. Give a bound, such as p < .001, or the value, ${shown}.`,
    };
  }
  if (excuse) {
    return { check: 'statcheck.inconsistent', severity: 'note', about, message: `${start}. ${excuse}` };
  }
  const fix = 'Correct the statistic, its degrees of freedom or p.';
  return changesDecision
    ? {
        check: 'statcheck.decision',
        severity: 'error',
        about,
        message: `${start}, on the other side of .05. ${fix}`,
      }
    : { check: 'statcheck.inconsistent', severity: 'warning', about, message: `${start}. ${fix}` };
}

export async function statcheck({ document: { passages } }: Subject): Promise<Remark[]> {
  const found = passages.flatMap((passage) => reportedTests(passage.text).map((test) => ({ passage, test })));
  if (found.length === 0) return [];
  const { pValue: pOf } = await import('./p-values.ts');
  const mentionsOneTail = passages.some(({ text, isReference }) => !isReference && ONE_TAILED.test(text));
  return found.flatMap(({ passage, test }) => {
    const verdict = judge(test, pOf);
    if (!verdict.isError) return [];
    const { start, end } = sentenceAround(passage.text, test.index);
    const sentence = passage.text.slice(start, end);
    const fitsOneTail = /^[trz]$/.test(test.statistic) && !judge(test, pOf, 0.5).isError;
    if (fitsOneTail && ONE_TAILED.test(sentence)) return [];
    // A correction only ever raises p.
    const mayBeCorrected = CORRECTED.test(sentence) && (test.p?.value ?? ALPHA) > verdict.computed;
    const excuse =
      (fitsOneTail && mentionsOneTail && 'It fits a one-tailed test; if this is one, say so here.') ||
      (mayBeCorrected ? 'The correction that the sentence mentions may explain that.' : undefined);
    return { ...remarkOn(test, verdict, excuse), place: placeIn(passage, test.index) };
  });
}
