import type { Mention } from './mentions.ts';
import type { Origin } from './origins.ts';
import type { Value } from './values.ts';

/** Lets an exact half round either way, whatever binary fractions have made of it. */
const HALF = 0.5 * (1 + 1e-9);

export interface Entry extends Value {
  origin: Origin;
  /** Of its label, once they have been wanted. */
  words?: string[];
}

/** The stretches of values that a number could have been rounded from. `shift` moves it by so many of its last digit. */
function rangesOf(mention: Mention, shift = 0): { low: number; high: number; isCoarse: boolean }[] {
  const { value, step, significant, isWhole, isHedged, isPercent, mayBeNegative } = mention;
  // The zeros of 4,200 may be digits or only place-holders.
  const coarse = 10 ** (Math.floor(Math.log10(Math.abs(value))) + 1 - significant);
  const hasCoarse = isWhole && coarse > 1 && (isHedged || significant >= 2);
  return (hasCoarse ? [step, coarse] : [step]).flatMap((width) =>
    (isPercent ? [1, 0.01] : [1]).flatMap((scale) =>
      (mayBeNegative ? [scale, -scale] : [scale]).map((factor) => {
        const [middle, margin] = [(value + shift * width) * factor, width * HALF * scale];
        return { low: middle - margin, high: middle + margin, isCoarse: width !== step };
      }),
    ),
  );
}

/** The values of some origins, in order of size. */
export class ValueIndex {
  readonly #entries: Entry[];

  constructor(origins: Origin[]) {
    this.#entries = origins
      .flatMap((origin) =>
        origin.values.map(({ value, label, line, within }) => ({
          value,
          label,
          line,
          within,
          origin,
          words: undefined,
        })),
      )
      .sort((a, b) => a.value - b.value);
  }

  get size(): number {
    return this.#entries.length;
  }

  /** Those that round to a number. */
  matches(mention: Mention, shift = 0): Entry[] {
    const found: Entry[] = [];
    for (const { low, high, isCoarse } of rangesOf(mention, shift)) {
      for (
        let at = this.#firstFrom(low), entry = this.#entries[at];
        entry && entry.value <= high;
        entry = this.#entries[++at]
      ) {
        // A count of 152 is not reported as 150, unless as "about 150".
        if (!isCoarse || mention.isHedged || !Number.isInteger(entry.value)) found.push(entry);
      }
    }
    return found;
  }

  #firstFrom(value: number): number {
    let [low, high] = [0, this.#entries.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if ((this.#entries[middle]?.value ?? Infinity) < value) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}
