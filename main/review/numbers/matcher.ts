import type { Mention } from './mentions.ts';
import type { Origin } from './origins.ts';
import { type Entry, ValueIndex } from './value-index.ts';
import { wordsOf } from './words.ts';

/** Numbers that the document does not state, but might as well have: its own, moved in the last digit. */
const DECOYS = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10].flatMap((shift) => [shift, -shift]);
const MAX_CHANCE = 0.25;
/** Fewer values than this are no large table. */
const LARGE = 200;

/** Ranks are in bits: a source twice the size is one worse. */
const RANK = { sharedWord: 2, tie: 4, slack: 1 };

export interface Match extends Entry {
  /** How many words of its label the sentence has too. */
  shared: number;
  rank: number;
}

/** Finds the values that a number could come from, and weighs them. */
export class Matcher {
  readonly #index: ValueIndex;
  readonly #words = new Map<string, string[]>();
  readonly #tied = new Set<string>();

  constructor(origins: Origin[]) {
    this.#index = new ValueIndex(origins);
  }

  /** Marks sources as those that the document draws on. */
  tie(series: Iterable<string>): void {
    for (const each of series) this.#tied.add(each);
  }

  /** Ties the sources that hold far more of a document's longer numbers than of their decoys. */
  tieByAgreement(mentions: Mention[]): void {
    const telling = new Map(
      mentions.filter(({ significant }) => significant >= 3).map((each) => [each.text, each]),
    );
    const countAt = (shifts: number[]): Map<string, number> => {
      const counts = new Map<string, number>();
      for (const mention of telling.values()) {
        for (const shift of shifts) {
          const holders = new Set(this.#index.matches(mention, shift).map(({ origin }) => origin.series));
          for (const series of holders) counts.set(series, (counts.get(series) ?? 0) + 1 / shifts.length);
        }
      }
      return counts;
    };
    const expected = countAt([-7, -3, 3, 7]);
    for (const [series, found] of countAt([0])) {
      const byChance = expected.get(series) ?? 0;
      if (found >= 2 + byChance + 3 * Math.sqrt(byChance)) this.#tied.add(series);
    }
  }

  /** The best first. */
  matches(mention: Mention): Match[] {
    return this.#ranked(mention, this.#index.matches(mention));
  }

  /** Whether other numbers of that length would often have found as good a match, in a large body of values. */
  isChance(mention: Mention, match: Match): boolean {
    const rivals = DECOYS.flatMap(
      (shift) =>
        this.#index
          .matches(mention, shift)
          .find(
            (entry) =>
              entry.origin.isSuperseded === match.origin.isSuperseded &&
              this.#rankOf(entry.origin, this.#sharedBy(mention, entry)) >= match.rank - RANK.slack,
          )?.origin ?? [],
    );
    // Where neither a word nor the rest of the document points to the source, the digits alone must be telling.
    const isStranger = match.shared === 0 && !this.#tied.has(match.origin.series);
    if (
      isStranger &&
      this.#index.size >= LARGE &&
      rivals.some(({ series }) => series !== match.origin.series)
    ) {
      return true;
    }
    const size = [...new Set(rivals)].reduce((sum, { values }) => sum + values.length, 0);
    return rivals.length > MAX_CHANCE * DECOYS.length && size >= LARGE;
  }

  /**
   * Present values from which the number differs by a slip of the pen, and whose labels share over
   * `fewest` words with the sentence.
   */
  nearMisses(mention: Mention, fewest = 0): Match[] {
    const exact = { ...mention, isWhole: false };
    const near = slipsOf(mention).flatMap((shift) => this.#index.matches(exact, shift));
    const isRival = (entry: Entry): boolean =>
      !entry.origin.isSuperseded &&
      (entry.origin.values.length < LARGE || this.#tied.has(entry.origin.series)) &&
      this.#sharedBy(mention, entry) > fewest;
    // Any short number is one digit from many others, so the words must say which is meant.
    const isMeant = (rival: Match): boolean =>
      mention.significant >= 3 || this.isFullyNamed(rival) || (rival.shared >= 2 && !rival.within);
    return this.#ranked(mention, near.filter(isRival)).filter(isMeant);
  }

  /** Whether a near miss is a far better guess at what was meant than a match. */
  overrules(nearMiss: Match, match: Match, isChance: boolean): boolean {
    const [lead, words] = [nearMiss.rank - match.rank, nearMiss.shared - match.shared];
    return isChance ? lead > RANK.sharedWord : words >= 2 || (words >= 1 && lead > RANK.tie);
  }

  /** Whether the sentence has every word of a label. */
  isFullyNamed({ words, shared }: Match): boolean {
    return shared === words?.length;
  }

  #ranked(mention: Mention, entries: Entry[]): Match[] {
    return entries
      .map((entry) => {
        const shared = this.#sharedBy(mention, entry);
        const { value, label, line, within, origin, words } = entry;
        return { value, label, line, within, origin, words, shared, rank: this.#rankOf(origin, shared) };
      })
      .sort((a, b) => b.rank - a.rank || Number(a.origin.isSuperseded) - Number(b.origin.isSuperseded));
  }

  #rankOf({ series, values }: Origin, shared: number): number {
    return RANK.sharedWord * shared + RANK.tie * Number(this.#tied.has(series)) - Math.log2(values.length);
  }

  #sharedBy({ words }: Mention, entry: Entry): number {
    let shared = 0;
    for (const word of (entry.words ??= this.#wordsOf(entry.label))) if (words.has(word)) shared += 1;
    return shared;
  }

  #wordsOf(label: string): string[] {
    const name = label.replace(/, row \d+|\[\d+\]/, '');
    let words = this.#words.get(name);
    if (!words) this.#words.set(name, (words = wordsOf(name)));
    return words;
  }
}

/** The shifts, in last digits, that a slip of the pen would undo. */
function slipsOf({ value, step }: Mention): number[] {
  const sign = Math.sign(value) || 1;
  const digits = String(Math.round(Math.abs(value) / step));
  const changed = Array.from(digits, (digit, position) =>
    Array.from(
      { length: 10 },
      (_, other) => sign * (other - Number(digit)) * 10 ** (digits.length - 1 - position),
    ),
  );
  const swapped = Array.from(
    digits.slice(1),
    (digit, position) =>
      sign * (Number(digit) - Number(digits[position])) * 9 * 10 ** (digits.length - 2 - position),
  );
  const shifts = new Set([...DECOYS, ...changed.flat(), ...swapped, -2 * sign * Number(digits)]);
  // Every tiny value would pass for a slip to zero.
  return [...shifts].filter((shift) => shift !== 0 && shift !== -sign * Number(digits));
}
