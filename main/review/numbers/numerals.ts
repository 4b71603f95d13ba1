/** A number as somebody wrote it. */
export interface Numeral {
  text: string;
  start: number;
  end: number;
  /** Of a percentage, as written: 12 for `12 %`. */
  value: number;
  /** What its last digit is worth: 0.01 for `3.20`. */
  step: number;
  /** Without zeros at either end: 2 for `0.0320` and for `3,200`. */
  significant: number;
  isWhole: boolean;
  isPercent: boolean;
}

const THIN = String.raw`[\u2009\u202F\u00A0]`;
const MINUS = '[-−–]';
const DIGITS = [
  String.raw`(?<english>[1-9]\d{0,2}(?:(?:,|${THIN}|[’'])\d{3})+(?:\.\d+)?)(?!\d)`,
  String.raw`(?<continental>[1-9]\d{0,2}(?:(?:\.|${THIN})\d{3})+,\d+|(?<![\d,])(?:0,\d+|\d+,\d\d?)(?![.,]?\d))`,
  String.raw`\d+(?:[.·]\d+)?|(?<![\p{L}\d.)\]])\.\d+`,
].join('|');
const POWER = String.raw`10(?:\^[-−–+]?\d{1,3}|\^\([-−–+]?\d{1,3}\)|[⁻⁺]?[⁰¹²³⁴⁵⁶⁷⁸⁹]{1,3})`;
// A PDF's text has the exponent on the line.
const FACTOR = String.raw`\s?[×x·⋅*]\s?(?:${POWER})|\s?×\s?10\s?${MINUS}\s?\d{1,3}|\s?×\s?10(?:[1-9]\d?)(?![.\d])|[eE][-−+]?\d{1,3}(?!\p{L})`;
const NUMERAL = new RegExp(
  // After a digit or a word, a dash is a range or a hyphen.
  String.raw`(?<sign>(?<![\p{L}\d%)\]°–-])${MINUS}|−)?(?:(?<power>${POWER})|(?<digits>${DIGITS})(?<factor>${FACTOR})?)` +
    String.raw`(?:\s(?<scale>thousand|million|billion)\b)?(?<percent>\s?(?:%|％|per ?cent\b|percentage points?\b))?`,
  'gu',
);
const SCALES: Record<string, number> = { thousand: 3, million: 6, billion: 9 };

function exponentOf(factor: string): number {
  const plain = factor
    .normalize('NFKC')
    .replaceAll(/[−–]/g, '-')
    .replaceAll(/[\s()^]/g, '');
  return Number(plain.replace(/^(?:[×x·⋅*]?10|[eE])/, ''));
}

export function numeralsIn(text: string): Numeral[] {
  return Array.from(text.matchAll(NUMERAL), ({ 0: whole, index, groups = {} }) => {
    const { sign, power, digits = '1', english, continental, factor = power, scale = '', percent } = groups;
    let plain = digits.replace('·', '.');
    if (english) plain = english.replaceAll(/[^\d.]/g, '');
    if (continental) plain = continental.replaceAll(/[^\d,]/g, '').replace(',', '.');
    const exponent = (factor ? exponentOf(factor) : 0) + (SCALES[scale] ?? 0);
    const decimals = plain.split('.')[1]?.length ?? 0;
    return {
      text: whole,
      start: index,
      end: index + whole.length,
      value: Number(`${sign ? '-' : ''}${plain}e${exponent}`),
      step: Number(`1e${exponent - decimals}`),
      significant: plain.replace('.', '').replaceAll(/^0+|0+$/g, '').length,
      isWhole: decimals === 0 && !factor && !scale,
      isPercent: Boolean(percent),
    };
  }).filter(({ value, step }) => Number.isFinite(value) && step > 0);
}

/** Such as 0.2, 75 or 2,000: more often chosen than measured. */
export function isRound({ value, significant }: Numeral): boolean {
  return significant <= 1 || (significant === 2 && /5(e|$)/.test(value.toExponential(1)));
}
