import { folded } from '../../literature/library/words.ts';

const STEM_LENGTH = 6;

const FILLERS = new Set(
  'a an and are as at be by for from in is it of on or the to was were with value'.split(' '),
);
const SYNONYMS = new Map(
  Object.entries({
    mean: 'average avg',
    sd: 'std stdev deviation',
    se: 'stderr sem',
    n: 'count number total nobs size',
    p: 'pvalue pval',
    r: 'correlation corr',
    r2: 'rsquared squared',
    ci: 'interval confidence',
    accuracy: 'acc',
    difference: 'diff',
    coefficient: 'coef',
    percent: 'pct',
  }).flatMap(([word, others]) => others.split(' ').map((other) => [other, word])),
);

/** What a key such as `meanMass_g` and a sentence about mean masses have in common. */
export function wordsOf(text: string): string[] {
  const spaced = text.replaceAll(/(?<=\p{Ll})(?=\p{Lu})/gu, ' ').replaceAll('^', '');
  const words = (folded(spaced).match(/\p{L}+\d*/gu) ?? [])
    .filter((word) => !FILLERS.has(word))
    .map((word) =>
      (SYNONYMS.get(word) ?? word).replace(/(?<=...)e?s+$|(?<=...)ss(es)?$/, '').slice(0, STEM_LENGTH),
    );
  return [...new Set(words)];
}
