import { folded } from '../../../../literature/library/words.ts';
import { type Script, wordsIn } from '../script.ts';
import type { Parse } from '../syntax/parsing.ts';
import type { Term } from '../syntax/term.ts';
import { code, type Hit, type Rule } from './rule.ts';

export const MODELS =
  /^(ols|wls|gls|rlm|glm|gee|logit|probit|mnlogit|poisson|negativebinomial|mixedlm|quantreg|from_formula|lm|aov|g?lmer|lme|glm\.nb|glmmTMB|gam|coxph|polr|brm|feols|lm_robust)$/;
const INTERACTS = /interact|moderat|modif|×|\*|\w:\w| x |[- ]by[- ]/i;

/** A model's formula, which Python writes in R's syntax too. */
export function formulaOf(script: Script, model: Term, parse: Parse): Term | undefined {
  const given =
    model.given('formula', 'fixed') ?? model.parts.find((part) => script.valueOf(part).text.includes('~'));
  const value = given && script.valueOf(given);
  const isTyped = value?.is('string') && value.parts.length === 0;
  const formula =
    value && isTyped ? parse({ source: value.name, place: value.place }, 'r').term.parts[0] : value;
  return formula?.is('operation', /^~$/) ? formula : undefined;
}

/** Without functions, their settings, or the groups of random effects. */
export function variablesIn(term: Term | undefined): Term[] {
  if (!term || term.is('operation', /^\|\|?$/)) return [];
  if (term.is('name')) return [term];
  return (term.is('call') ? term.parts.slice(0, 1) : term.parts).flatMap(variablesIn);
}

/** Prose calls `treat` treatment, and `bmi` body mass index. Undefined for a name such as `x1`, which says nothing. */
export function isNamedIn(text: string, name: string): boolean | undefined {
  const own = wordsIn(folded(name.replaceAll(/(?<=[a-z])(?=[A-Z])/g, ' '))).filter((word) => word.length > 2);
  if (own.length === 0) return undefined;
  const words = folded(text).match(/\p{L}+/gu) ?? [];
  const spellsOut = (word: string): boolean =>
    word.length < 6 &&
    words.some((_, start) =>
      Array.from(word).every((letter, step) => {
        const next = words[start + step] ?? '';
        return next.length > 3 && next.startsWith(letter);
      }),
    );
  const begins = (word: string, other: string): boolean =>
    other.startsWith(word) || (other.length > 3 && word.startsWith(other));
  return own.some((word) => words.some((other) => begins(word, other)) || spellsOut(word));
}

export const unplanned: Rule = {
  check: 'stats.unplanned',
  severity: 'warning',
  find(script, { plan, parse }) {
    if (!plan) return [];
    const statements = plan.text
      .split(/[.;]\s|\n\s*(?:\n|[-*+] |\d+\. )/)
      .filter((each) => INTERACTS.test(each.replaceAll('**', '')));
    const isUnnamed = ({ name }: Term): boolean => isNamedIn(plan.text, name) === false;
    const hits = new Map<string, Hit>();
    for (const at of script.all('call', MODELS)) {
      const predictors = formulaOf(script, at, parse)?.parts.at(-1);
      const note = (what: string): unknown =>
        hits.get(what) ??
        hits.set(what, {
          at,
          message: `${plan.path} does not name the ${what}. Report it as exploratory, or as a departure from the plan.`,
        });
      for (const variable of variablesIn(predictors).filter(isUnnamed)) {
        note(`predictor ${code({ text: variable.name })}`);
      }
      for (const term of predictors?.within() ?? []) {
        const isOutermost = !term.around(
          (outer) => outer.is('operation', /^[*:|]$/) || outer.is('call', /^I$/),
        );
        const variables = term.is('operation', /^[*:]$/) && isOutermost ? variablesIn(term) : [];
        if (variables.length < 2 || variables.some(isUnnamed)) continue;
        const namesIt = (statement: string): boolean =>
          variables.every(({ name }) => isNamedIn(statement, name) !== false);
        if (!statements.some(namesIt)) note(`interaction ${code(term)}`);
      }
    }
    return [...hits.values()];
  },
};
