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
              this.#weigh(mention, entry).rank >= match.rank - RANK.slack,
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

  /** Present values that the sentence names, and from which the number differs in one digit, a little, or in its sign. */
  nearMisses(mention: Mention): Match[] {
    const digits = Math.round(Math.abs(mention.value) / mention.step);
    const slips = Array.from(String(digits), (digit, position) => {
      const worth = Math.sign(mention.value || 1) * 10 ** (String(digits).length - 1 - position);
      return Array.from({ length: 10 }, (_, other) => (other - Number(digit)) * worth);
    });
    const shifts = new Set([...DECOYS, ...slips.flat(), -2 * Math.sign(mention.value) * digits]);
    const exact = { ...mention, isWhole: false };
    const near = [...shifts]
      .filter(Boolean)
      .values()
      .flatMap((shift) => this.#index.matches(exact, shift));
    return this.#ranked(
      mention,
      near.filter(
        ({ origin }) =>
          !origin.isSuperseded && (origin.values.length < LARGE || this.#tied.has(origin.series)),
      ),
    ).filter(({ shared }) => shared > 0);
  }

  /** Whether a near miss is a far better guess at what was meant than a match. */
  overrules(nearMiss: Match, match: Match, isChance: boolean): boolean {
    const [lead, words] = [nearMiss.rank - match.rank, nearMiss.shared - match.shared];
    return isChance ? lead > RANK.sharedWord : words >= 2 || (words >= 1 && lead > RANK.tie);
  }

  /** Whether the sentence has every word of a label. */
  isFullyNamed({ label, shared }: Match): boolean {
    return shared === this.#wordsOf(label).length;
  }

  #ranked(mention: Mention, entries: Iterable<Entry>): Match[] {
    return Array.from(entries, (entry) => this.#weigh(mention, entry)).sort(
      (a, b) => b.rank - a.rank || Number(a.origin.isSuperseded) - Number(b.origin.isSuperseded),
    );
  }

  #weigh({ words }: Mention, { value, label, line, within, origin }: Entry): Match {
    let shared = 0;
    for (const word of this.#wordsOf(label)) if (words.has(word)) shared += 1;
    const rank =
      RANK.sharedWord * shared +
      RANK.tie * Number(this.#tied.has(origin.series)) -
      Math.log2(origin.values.length);
    return { value, label, line, within, origin, shared, rank };
  }

  #wordsOf(label: string): string[] {
    let words = this.#words.get(label);
    if (!words) this.#words.set(label, (words = wordsOf(label.replace(/, row \d+/, ''))));
    return words;
  }
}
