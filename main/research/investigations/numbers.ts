import { formatProbability } from '../../../shared/domain/investigation.ts';
import { Problem } from '../../../shared/problems/problem.ts';
import { unsupportedNumbers } from '../../review/claims.ts';
import { type Numeral, numeralsIn } from '../../review/numbers/numerals.ts';
import type { Call } from './calls.ts';
import { testsOf } from './knowledge.ts';

const NUMBERS_NAMED = 10;
const P_VALUE =
  /(?<![\p{L}_-])(?<!(?:adjusted|corrected) )p(?:[- ]?value)?\s*(?<relation>[=≈<≤]|of|was|is)\s*$/iu;
const CONTEXT = 40;

function refuse(numbers: string[]): void {
  if (numbers.length === 0) return;
  throw new Problem('numbersNotInRuns', {
    numbers: [...new Set(numbers)].slice(0, NUMBERS_NAMED).join(', '),
  });
}

/** Besides the runs, a number may come from a quotation or the question, or be a q-value, which is our own. */
export async function checkNumbers(
  { research, stored }: Call,
  text: string,
  runs: string[],
  quoted: string[],
): Promise<void> {
  const { tests } = testsOf(research, stored.id);
  const qValues = tests
    .filter(({ run }) => runs.includes(run))
    .flatMap(({ qValue }) => [`q = ${qValue}`, `q = ${formatProbability(qValue)}`]);
  const given = [...quoted, stored.question, ...qValues, `${tests.length} tests`].join('\n');
  refuse(await unsupportedNumbers(research.project, text, runs, given));
}

export async function checkPValue({ research }: Call, pValue: number, runs: string[]): Promise<void> {
  // A whole number would pass as a count, and a model drops the zeros of 1.000.
  const written = Number.isInteger(pValue) ? pValue.toFixed(3) : String(pValue);
  refuse(await unsupportedNumbers(research.project, `p = ${written}`, runs));
}

/** A p-value that a finding states, and does not quote, must be that of one of its tests. */
export function checkStatedPValues(text: string, tests: { pValue: number }[], quoted: string[]): void {
  const inQuotes = new Set(numeralsIn(quoted.join('\n')).map(({ value }) => value));
  const isOfNoTest = ({ start, value, step }: Numeral): boolean => {
    const relation = P_VALUE.exec(text.slice(Math.max(0, start - CONTEXT), start))?.groups?.relation;
    if (!relation || inQuotes.has(value) || value > 1) return false;
    const isBound = relation === '<' || relation === '≤';
    return !tests.some(({ pValue }) => (isBound ? pValue <= value : Math.abs(pValue - value) <= step * 0.51));
  };
  const stray = numeralsIn(text).filter(isOfNoTest);
  if (stray.length > 0) {
    throw new Problem('testNotRecorded', { values: stray.map((each) => each.text).join(', ') });
  }
}
