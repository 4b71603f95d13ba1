import { type Passage, placeIn } from '../../documents/document.ts';
import { sentenceAround } from '../../documents/sentences.ts';
import type { Remark } from '../../remark.ts';
import type { Subject } from '../check.ts';

const SIZE = /(?<![\p{L}\p{N}_])[nN] ?= ?(\d{1,3}(?:,\d{3})+|\d+)(?!\.?\d)/gu;
const MEAN =
  /(?<![\p{L}\p{N}_])(?:M ?=|[Mm]ean(?: [\p{L}-]+){0,4}? ?(?:=|:| was| of)) ?(\d+\.\d+)(?!\.?\d| ?[%×e]\S)/gu;
const SHARE =
  /(?<![\d.])(\d{1,2}(?:\.\d+)?) ?% of (?:the |all )?(\d+) (?:participants|patients|subjects|respondents|students|children|adults|women|men|people|mice|rats|animals|cases|samples)\b/g;
/** Words that say that the data are whole numbers. */
const WHOLE =
  /\b(Likert|(?:\d+|five|seven|nine|ten)[- ]point (?:\w+ )?scale|scale (?:of|from) \d+ to \d+|whole[- ]numbers?|integers?|number of (?!participants|subjects|observations|patients))/i;
const ITEMS = /\b(\d+|two|three|four|five|six|seven|eight|nine|ten)[- ](?:\w+ )?(?:items?|questions)\b/i;
/** The mean is then not of one whole number from each. */
const DERIVED =
  /\b(adjusted|weighted|imputed|marginal|geometric|composite|subscale|averaged|trials|per|log)\b/i;
const NUMERALS = ['two', 'three', 'four', 'five', 'six', 'seven', 'eight', 'nine', 'ten'];

/** Whether `count` whole numbers can have a mean that is printed so. Undefined where any mean can. */
export function isPossibleMean(mean: string, count: number, isPercentage = false): boolean | undefined {
  const [whole = '', decimals = ''] = mean.split('.');
  const [m, N, scale] = [
    BigInt(whole + decimals),
    BigInt(count),
    10n ** BigInt(decimals.length + (isPercentage ? 2 : 0)),
  ];
  if (N === 0n || N >= scale) return undefined;
  // An exact half may have been rounded either way.
  const excess = (m * N) % scale;
  return 2n * excess <= N || 2n * (scale - excess) <= N;
}

function impossible(passage: Passage, index: number, about: string, claim: string): Remark {
  return {
    check: 'grim.impossible',
    severity: 'warning',
    place: placeIn(passage, index),
    message: `${claim} Check the number and the sample's size, and say if values were missing.`,
    about,
  };
}

function itemsIn(text: string): number | undefined {
  const typed = ITEMS.exec(text)?.[1]?.toLowerCase();
  return typed === undefined ? undefined : Number(typed) || NUMERALS.indexOf(typed) + 2;
}

function meansIn(passage: Passage, hasScales: boolean): Remark[] {
  const { text } = passage;
  return [...text.matchAll(MEAN)].flatMap(({ 1: mean = '', index }) => {
    const { start, end } = sentenceAround(text, index);
    const sentence = text.slice(start, end);
    const items = itemsIn(sentence) ?? itemsIn(text);
    // A scale of several items that is described elsewhere could be this one.
    const isOfUnknownItems = hasScales && !items && !/\b(single|one)[- ]item|number of/i.test(sentence);
    if (!WHOLE.test(sentence) || DERIVED.test(sentence) || isOfUnknownItems) return [];
    // Of several sizes, only one in the mean's own brackets is surely its own.
    const brackets = /^[^()]*\)/.test(text.slice(index, end)) && /\([^()]*$/.exec(text.slice(start, index));
    const own = brackets ? brackets[0] + text.slice(index, text.indexOf(')', index)) : '';
    const inOwn = [...own.matchAll(SIZE)];
    const sizes = inOwn.length > 0 ? inOwn : [...sentence.matchAll(SIZE)];
    if (sizes.length !== 1 || [...(inOwn.length > 0 ? own : sentence).matchAll(MEAN)].length > 1) return [];
    const size = Number(sizes[0]?.[1]?.replaceAll(',', ''));
    const count = size * (items ?? 1);
    if (!Number.isSafeInteger(count) || isPossibleMean(mean, count) !== false) return [];
    const what = items ? `${size} people's answers to ${items} items` : `${size} whole numbers`;
    return impossible(passage, index, sentence, `No ${what} have a mean of ${mean}.`);
  });
}

function sharesIn(passage: Passage): Remark[] {
  return [...passage.text.matchAll(SHARE)].flatMap(({ 0: words, 1: share = '', 2: size, index }) => {
    const { start, end } = sentenceAround(passage.text, index);
    const isLoose =
      /\b(about|around|roughly|nearly|almost|approximately|over|under|than|least|most|to|weighted)\b[^.]{0,12}$|[~≈<>≤≥] ?$/i.test(
        passage.text.slice(start, index),
      );
    const count = Number(size);
    if (isLoose || !Number.isSafeInteger(count) || isPossibleMean(share, count, true) !== false) return [];
    return impossible(passage, index, passage.text.slice(start, end), `No count gives "${words}".`);
  });
}

/** Brown and Heathers' test, where a sentence gives a mean, its sample's size, and a sign that the data are whole numbers. */
export function grim({ document }: Subject): Remark[] {
  const prose = document.passages.filter(({ isReference }) => !isReference);
  const hasScales = prose.some(({ text }) => ITEMS.test(text));
  return prose.flatMap((passage) => [...meansIn(passage, hasScales), ...sharesIn(passage)]);
}
