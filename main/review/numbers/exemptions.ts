import { isRound, type Numeral } from './numerals.ts';

/** A numeral, and the words on either side of it. */
export interface Setting extends Numeral {
  before: string;
  after: string;
}

const PART =
  'fig(?:ure)?|tab(?:le)?|sec(?:tion|t)?|chap(?:ter)?|eq(?:uation|n)?|appendix|panel|page|pp?(?=\\.)|ref(?:erence)?|step|stage|' +
  'phase|experiment|study|model|hypothesis|aim|question|iteration|round|trial|run|line|row|column|item|note|finding|' +
  'theorem|lemma|algorithm|listing|vol(?:ume)?|no(?=\\.)|type|group|cluster|class|grade|wave|day|week|chromosome|seed';
const PART_NUMBER = new RegExp(
  String.raw`(?:\b(?:${PART})s?\.?|[§#№])\s?\(?(?:S?\d+(?:\.\d+)*[a-z]?\)?(?:, | and | to |, and |\s?[-–]\s?)\(?)*$`,
  'i',
);
/** Only these have numbers such as 2.1. */
const DOTTED_PART =
  /(?:\b(?:fig|tab|sec|chap|eq|app|theorem|lemma)[a-z]*\.?|§)[\s\d.,()–-]*(?:(?:and|to) )?$/i;
const MONTH = String.raw`(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]{0,6}\b`;
const AFTER_MONTH = new RegExp(String.raw`\b${MONTH}\.? $`);
const BEFORE_MONTH = new RegExp(String.raw`^(?:[-–]\d\d?)? ${MONTH}`);
const SOFTWARE =
  /\b(?:version|ver\.|v\.|release|python|R|julia|matlab|stata|spss|sas|numpy|scipy|pandas|matplotlib|statsmodels|scikit-learn|pytorch|tensorflow|cuda|ubuntu|debian|macos|windows|CC[ -]BY(?:-[A-Z]+)*|GPL|Apache) $/i;
const UNIT_AFTER_YEAR =
  /^(?!s\b)\s?(?:[kmμµnc]?(?:g|m|s|L|Hz|J|W|Pa)|K|bp|ppm|rpm|samples|participants|patients|rows|cells)\b/;
const COMPARED =
  /(?:[<>≤≥⩽⩾]=?|\b(?:below|above|under|over|than|least|most|exceed\w*|beyond|within|up to))\s?$/i;
const THRESHOLD_BEFORE =
  /(?:α|alpha|threshold|cut-?off|significance(?: level)?|level|FDR|discovery rate|power)(?: (?:of|at|was|is|set|to))*\s?[=:]?\s?$/i;
const THRESHOLD_AFTER =
  /^\s?(?:CIs?|CrI|HDI|HPD|FDR|(?:[\p{L}-]+ ){0,2}(?:confidence|credible|prediction|intervals?|level|power|significance|threshold|bands?|limits)|false[ -]discovery)\b/iu;
const IDENTIFIED =
  /\b(?:grants?|awards?|agreement|contract|project|protocol|permit|approval|accession|catalog(?:ue)?|cat\.|lot|ID|no\.?)(?: (?:no\.?|numbers?))?:? ?#?(?:\d+(?:, | and ))*$/i;
const CONVENTIONS = new Set([1.96, 2.5, 97.5, 99, 99.9]);

/** What is no result, by name. */
const EXEMPTIONS: Record<string, (numeral: Setting) => boolean> = {
  partOfName: ({ before, after, text }) =>
    /(?:[\p{L}_^]|\p{L}[-‐]|\^[-−(]|[\p{L}\d]\.)$/u.test(
      before.replace(/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]$/u, ' '),
    ) ||
    /^(?:st|nd|rd|th|D|S)\b|^[A-Za-z]+\d|^_|^\.\d/.test(after) ||
    (/\p{L}$/u.test(before) && text.startsWith('−')),
  dateOrTime: ({ before, after, isWhole, value }) =>
    /\d[:]$|\d{4}[-/](?:\d\d?[-/])?$|\d\d?\/\d\d?\/$/.test(before) ||
    /^:\d\d\b|^(?:[-/]\d\d?){2}\b|^(?:\/\d\d?)?\/(?:19|20)\d\d\b/.test(after) ||
    (isWhole && value <= 31 && (AFTER_MONTH.test(before) || BEFORE_MONTH.test(after))),
  year: ({ text, before, after }) =>
    (/^(?:1[6-9]|20)\d\d$/.test(text) && !/[=≈±] ?$/.test(before) && !UNIT_AFTER_YEAR.test(after)) ||
    (/^\d\d$/.test(text) && /\b(?:19|20)\d\d[–/]$/.test(before)),
  partOfDocument: ({ before, isWhole, isPercent, value }) =>
    !isPercent &&
    PART_NUMBER.test(before) &&
    (isWhole
      ? value < 100 || /\b(?:pp?\.|pages?|lines?|rows?|seeds?) /i.test(before)
      : DOTTED_PART.test(before)),
  version: ({ before, isPercent }) => !isPercent && SOFTWARE.test(before),
  coordinate: ({ before, after }) =>
    /^\s?(?:°\s?(?:[\d.]+\s?[′'’]\s?)?(?:[\d.]+\s?[″"”]\s?)?)[NSEW]\b/.test(after) ||
    (/\d\s?°\s?(?:[\d.]+\s?[′'’]\s?)?$/.test(before) && /^\s?[′'’″"”]/.test(after)),
  identifier: ({ before, isWhole, text }) => isWhole && /^\d{4,}$/.test(text) && IDENTIFIED.test(before),
  // Their agreement with the statistic is checked apart.
  degreesOfFreedom: ({ before, after }) =>
    /(?:\b[tFrQH]|χ[2²]|X2) ?\([\d., ]*$/.test(before) && /^[\d., ]*(?:N ?= ?[\d,]+)?\)/.test(after),
  enumeration: ({ before, after, isWhole, value }) =>
    isWhole &&
    value < 30 &&
    /(?:^|[\s:;,])\(?$/.test(before) &&
    /^\) \p{L}/u.test(after) &&
    !/[=,] $/.test(before),
  threshold: (numeral) =>
    (isRound(numeral) || CONVENTIONS.has(numeral.value)) &&
    (COMPARED.test(numeral.before) ||
      THRESHOLD_BEFORE.test(numeral.before) ||
      THRESHOLD_AFTER.test(numeral.after) ||
      numeral.value === 1.96),
};

export function isExempt(numeral: Setting): boolean {
  return Object.values(EXEMPTIONS).some((applies) => applies(numeral));
}
