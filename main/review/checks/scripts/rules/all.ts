import { noUnit, secondAxis, tooManySeries, unlabelled } from './axes.ts';
import { impossibleSmiles, unboundedKinetics } from './chemistry.ts';
import { bedLength, strand } from './genomics.ts';
import { flatEarth, noCrs } from './geography.ts';
import { rainbow, smallText } from './legibility.ts';
import { uncorrected } from './multiple-tests.ts';
import { nominalMean } from './nominal.ts';
import { unplanned } from './plan.ts';
import { unseeded } from './randomness.ts';
import type { Rule } from './rule.ts';
import { degrees, mixedDimensions } from './units.ts';

export const RULES: readonly Rule[] = [
  unseeded,
  uncorrected,
  unplanned,
  mixedDimensions,
  degrees,
  flatEarth,
  noCrs,
  bedLength,
  strand,
  impossibleSmiles,
  nominalMean,
  unboundedKinetics,
  unlabelled,
  noUnit,
  secondAxis,
  tooManySeries,
  rainbow,
  smallText,
];
