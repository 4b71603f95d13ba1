import { wordsIn } from '../script.ts';
import type { Term } from '../syntax/term.ts';
import { code, type Rule } from './rule.ts';

/** Not sex or group: the mean of a code with two values is a share. */
const NOMINAL = new RegExp(
  `^(${[
    '(zip|post|postal) ?code|fips( code)?|icd( code)?',
    '(subject|patient|participant|sample|site|school|household|user) id',
    '(race|ethnicity|religion|occupation|nationality|marital status|blood (type|group))( code)?',
    '(region|country|state|county|species|industry|category|diagnosis|language) (code|id)',
  ].join('|')})$`,
);

export const nominalMean: Rule = {
  check: 'domain.nominal-mean',
  severity: 'warning',
  find: (script) =>
    script.all('call', /^(mean|nanmean|average)$/).flatMap((at) => {
      const averaged: Term | undefined = at.parts[0] ?? at.owner;
      if (!averaged?.is('name') || !NOMINAL.test(wordsIn(averaged.name).join(' '))) return [];
      // It may have been recoded.
      const value = script.valueOf(averaged);
      if (value !== averaged && !value.is('name')) return [];
      return {
        at,
        message: `${code(at)} averages codes that only name categories. Report how often each occurs.`,
      };
    }),
};
