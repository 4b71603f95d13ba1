import type { Author, Work } from '../../shared/domain/work.ts';
import { folded, lettersOf } from './library/words.ts';

/** The share of the shorter title's words that the other has. */
const SAME_TITLE = 0.8;
const OTHER_TITLE = 0.5;
const SMALL_WORDS = /^(a|an|and|at|by|for|from|in|of|on|the|to|with|retracted|withdrawn|article)$/;
const GREEK =
  'alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho sigma sigma tau upsilon phi chi psi omega'.split(
    ' ',
  );

export type Aspect = 'title' | 'authors' | 'year';

function wordsOf(title: string): string[] {
  const spelled = folded(title).replaceAll(
    /[α-ω]/g,
    (letter) => ` ${GREEK[letter.charCodeAt(0) - 'α'.charCodeAt(0)]} `,
  );
  // These scripts put no spaces between words.
  const words = spelled.match(/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|[\p{L}\p{N}]+/gu) ?? [];
  return words.filter((word) => !SMALL_WORDS.test(word));
}

/** Equal but for one slip: a letter added, changed or swapped, as in tumour and tumor. */
function isLike(a: string, b: string): boolean {
  if (a === b) return true;
  if (Math.max(a.length, b.length) < 5 || /\d/.test(a + b)) return false;
  let same = 0;
  while (a[same] === b[same]) same += 1;
  const [x, y] = [a.slice(same), b.slice(same)];
  const isSwap = x[0] === y[1] && x[1] === y[0] && x.slice(2) === y.slice(2);
  return isSwap || x.slice(1) === y.slice(1) || x.slice(1) === y || x === y.slice(1);
}

/** From 0 to 1: how much of `title` is in `text`. */
export function shareIn(title: string, text: string): number {
  const [words, others] = [wordsOf(title), wordsOf(text)];
  if (others.join('').includes(words.join(''))) return 1;
  return words.filter((word) => others.some((other) => isLike(word, other))).length / words.length;
}

/** A subtitle is often left out, on either side. */
function titleLikeness({ title: a }: Work, { title: b }: Work): number {
  return Math.max(shareIn(a, b), shareIn(b, a));
}

/** Neither title has much that the other lacks. */
export function hasSameTitle({ title: a }: Work, { title: b }: Work): boolean {
  const main = (title: string): string => title.split(/[:?]\s/, 1)[0] ?? '';
  const areEqual = (x: string, y: string): boolean =>
    lettersOf(x) !== '' && lettersOf(y) !== '' && Math.min(shareIn(x, y), shareIn(y, x)) >= 0.9;
  return areEqual(a, b) || areEqual(main(a), b) || areEqual(a, main(b));
}

/** Müller is also Mueller. */
function namesIn(name: string): string[] {
  return (
    folded(name)
      .replaceAll(/(?<=[aou])e/g, '')
      .match(/\p{L}{2,}/gu) ?? []
  );
}

/** Family and given names are often swapped or joined, as in "Smith JA". */
function isAmong({ family, given = '' }: Author, authors: Author[]): boolean {
  const typed = [...namesIn(`${family} ${given}`), namesIn(family).join('')];
  return authors.some((author) => {
    const names = namesIn(author.family);
    return [...names, names.join('')].some(
      (name) => !/^(van|von|de[lnr]?|la)$/.test(name) && typed.some((each) => isLike(each, name)),
    );
  });
}

/** A record may list fewer authors than the paper has, or a consortium's members in its place. */
function authorsAgree(cited: Work, record: Work): boolean {
  const isPerson = ({ family, given }: Author): boolean => Boolean(given) && /\p{sc=Latin}/u.test(family);
  const people = cited.authors.filter(isPerson).slice(0, record.authors.filter(isPerson).length);
  const strangers = people.filter((person) => !isAmong(person, record.authors));
  return !strangers.some((stranger) => stranger === people[0]) && strangers.length * 3 <= people.length;
}

/** A paper is online a year before its volume, and a preprint is cited by the year of its journal. */
function yearsAgree({ year }: Work, record: Work): boolean {
  if (!year || !record.year) return true;
  return (
    Math.abs(year - record.year) <= 1 ||
    (record.kind === 'preprint' && year > record.year && year <= record.year + 3)
  );
}

/** Where a reference, as a person typed it, contradicts every record of the work. What either leaves out agrees. */
export function disagreements(cited: Work, records: Work[]): Aspect[] {
  const agrees: Record<Aspect, (record: Work) => boolean> = {
    title: (record) => titleLikeness(cited, record) >= SAME_TITLE,
    authors: (record) => authorsAgree(cited, record),
    year: (record) => yearsAgree(cited, record),
  };
  return (['title', 'authors', 'year'] as const).filter((aspect) => !records.some(agrees[aspect]));
}

/** More than a slip: the identifier leads to something else. */
export function isAnotherWork(cited: Work, records: Work[]): boolean {
  const aspects = disagreements(cited, records);
  return (
    (aspects.includes('title') && aspects.length > 1) ||
    records.every((record) => titleLikeness(cited, record) < OTHER_TITLE)
  );
}
