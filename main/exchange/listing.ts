import type { exchangeProblems } from '../../shared/problems/exchange.ts';
import { Problem, type ProblemReport } from '../../shared/problems/problem.ts';
import { firstFew } from '../../shared/wording.ts';

const NAMED = 8;

/** The first few of some names, for a message. */
export function listing(names: Iterable<string>): string {
  return firstFew([...new Set(names)], NAMED);
}

/** The problems whose text has `{{paths}}` in it. */
type AboutPaths = {
  [
    Code in keyof typeof exchangeProblems
  ]: (typeof exchangeProblems)[Code]['text'] extends `${string}{{paths}}${string}` ? Code : never;
}[keyof typeof exchangeProblems];

/** A note that names some files, or none if there are none to name. */
export function noteOn(code: AboutPaths, paths: Iterable<string>): ProblemReport[] {
  const named = listing(paths);
  return named === '' ? [] : [new Problem(code, { paths: named }).report];
}
