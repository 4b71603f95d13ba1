import { type Script, wordsIn } from '../script.ts';
import type { Term } from '../syntax/term.ts';
import { code, type Rule } from './rule.ts';

/** A unit of one letter could mean anything, so it counts only in a name that has one of `nouns`. */
const DIMENSIONS = [
  {
    dimension: 'length',
    units: /^(km|cm|mm|um|nm|met(er|re)s|miles|ft|inches)$/,
    letters: /^m$/,
    nouns: /^(dist(ance)?|length|height|width|depth|radius|altitude|elevation)$/,
  },
  { dimension: 'mass', units: /^(kg|mg|ug|grams|lbs?)$/, letters: /^g$/, nouns: /^(mass|weight|dose)$/ },
  {
    dimension: 'time',
    units: /^(ms|secs?|seconds|minutes|hrs?|hours|days|years)$/,
    letters: /^[sh]$/,
    nouns: /^(time|duration|delay|period|elapsed|interval)$/,
  },
  {
    dimension: 'temperature',
    units: /^(kelvin|celsius|degc)$/,
    letters: /^[kc]$/,
    nouns: /^temp(erature)?$/,
  },
  { dimension: 'volume', units: /^(ml|ul|lit(er|re)s)$/, letters: /^l$/, nouns: /^vol(ume)?$/ },
  { dimension: 'pressure', units: /^(kpa|hpa|mpa|mmhg|atm)$/, letters: /^pa$/, nouns: /^pressure$/ },
  {
    dimension: 'energy',
    units: /^(kj|kcal|joules|kev|mev|kwh)$/,
    letters: /^(j|ev)$/,
    nouns: /^(energy|work|heat)$/,
  },
];
const ANGLES = new Set([30, 45, 60, 90, 120, 180, 270, 360]);
const RADIANS = /rad(?!ius)|^pi$/i;

export const LATITUDE = /^d?lat(itude)?s?$/;
export const LONGITUDE = /^d?(lon|lng|longitude)s?$/;

export function hasWord(term: Term | undefined, pattern: RegExp): boolean {
  if (term?.is('index')) return hasWord(term.owner, pattern);
  return Boolean(term?.is('name') && wordsIn(term.name).some((word) => pattern.test(word)));
}

function dimensionOf(term: Term | undefined): string | undefined {
  if (term?.is('operation', /^[-+]$/)) return dimensionOf(term.parts.at(-1));
  const words = term?.is('name') && !/\d$/.test(term.name) ? wordsIn(term.name) : [];
  const [unit = '', before] = words.toReversed();
  const isUnit = (word: string): boolean =>
    DIMENSIONS.some(({ units, letters }) => units.test(word) || letters.test(word));
  // Such as `speed_km_h` and `dose_per_kg`.
  if (!before || words.includes('per') || isUnit(before)) return undefined;
  return DIMENSIONS.find(
    ({ units, letters, nouns }) =>
      units.test(unit) || (letters.test(unit) && words.some((word) => nouns.test(word))),
  )?.dimension;
}

export const mixedDimensions: Rule = {
  check: 'domain.dimensions',
  severity: 'warning',
  find: (script) =>
    script.all('operation', /^[-+]$/).flatMap((at) => {
      const [left, right] = at.parts.map(dimensionOf);
      // In a formula, a plus only lists predictors.
      if (!left || !right || left === right || at.around((outer) => outer.is('operation', /^~$/))) return [];
      return {
        at,
        message: `By their names, ${code(at)} combines a ${left} with a ${right}, which cannot be added or subtracted. Check the formula.`,
      };
    }),
};

function convertsAngles(script: Script): boolean {
  return (
    script.mentions(RADIANS) ||
    script
      .all('number', /^(180(\.0*)?|0?\.01745\d*|57\.29\d*)$/)
      .some(({ parent }) => parent?.is('operation'))
  );
}

function isInDegrees(script: Script, angle: Term, hasConversion: boolean): boolean {
  const [first, second] = angle.parts;
  if (angle.is('operation', /^[-+]$/)) {
    return angle.parts.some((part) => !part.is('number') && isInDegrees(script, part, hasConversion));
  }
  if (angle.is('operation', /^\/$/) && first && second?.text === '2') {
    return isInDegrees(script, first, hasConversion);
  }
  const value = script.valueOf(angle);
  if (value.is('number') && ANGLES.has(Number(value.name))) return !hasConversion || value === angle;
  const isConverted =
    value !== angle &&
    value.within().some((term) => RADIANS.test(term.name) || term.is('operation', /^[*/]$/));
  if (hasWord(angle, /^deg(rees?)?$/)) return !isConverted && !hasWord(angle, RADIANS);
  return !hasConversion && (hasWord(angle, LATITUDE) || hasWord(angle, LONGITUDE));
}

export const degrees: Rule = {
  check: 'domain.degrees',
  severity: 'warning',
  find(script) {
    const hasConversion = [...script.peers].some(convertsAngles);
    const isWrong = ({ parts: [angle] }: Term): boolean =>
      Boolean(angle && isInDegrees(script, angle, hasConversion));
    return script
      .all('call', /^(sin|cos|tan)$/)
      .filter(isWrong)
      .map((at) => ({
        at,
        message: `${code(at)} takes radians, and this angle seems to be in degrees. Convert it first.`,
      }));
  },
};
