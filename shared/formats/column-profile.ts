import type { ColumnSummary } from '../domain/table.ts';
import { Problem, type ProblemReport } from '../problems/problem.ts';
import { shorten } from '../wording.ts';
import {
  type DateOrder,
  type DecimalMark,
  isMissing,
  isPlaceholder,
  timeText,
  toNumber,
  toTime,
} from './cells.ts';

export interface ProfileOptions {
  decimal: DecimalMark;
  dateOrder?: DateOrder;
  /** The format says that the column is text, so `NA` and `12` are words like any other. */
  isText: boolean;
  /** How many values are kept for the histogram. */
  sampleSize: number;
}

const BINS = 16;
const DAY_MS = 86_400_000;
const MAX_DISTINCT = 1000;
const MAX_COUNTED_LENGTH = 200;
const TOP_VALUES = 8;
const MOSTLY = 0.5;

/** Moments by Welford's method, and an even sample, in constant memory. */
class Spread {
  count = 0;
  min = Infinity;
  max = -Infinity;
  mean = 0;
  #squares = 0;
  #seed = 1;
  readonly #sample: number[] = [];

  add(value: number, sampleSize: number): void {
    this.count += 1;
    if (value < this.min) this.min = value;
    if (value > this.max) this.max = value;
    const step = value - this.mean;
    this.mean += step / this.count;
    this.#squares += step * (value - this.mean);
    this.#seed = (Math.imul(this.#seed, 1_664_525) + 1_013_904_223) | 0;
    const place =
      this.count <= sampleSize ? this.count - 1 : Math.floor((this.#seed / 2 ** 32 + 0.5) * this.count);
    if (place < sampleSize) this.#sample[place] = value;
  }

  get sd(): number | undefined {
    const sd = Math.sqrt(this.#squares / (this.count - 1));
    return Number.isFinite(sd) ? sd : undefined;
  }

  histogram(): number[] {
    const range = this.max - this.min;
    // Whole numbers and days get bins of a whole width, or some would hold one value more and show a false peak.
    const unit = [DAY_MS, 1].find((step) => this.#sample.every((value) => value % step === 0));
    const width = unit ? Math.ceil((range + unit) / unit / BINS) * unit : range / BINS;
    const bins = unit ? Math.floor(range / width) + 1 || 1 : BINS;
    const counts = Array.from({ length: bins }, () => 0);
    for (const value of this.#sample) {
      const bin = Math.min(counts.length - 1, Math.floor((value - this.min) / width) || 0);
      counts[bin] = (counts[bin] ?? 0) + 1;
    }
    return counts;
  }
}

/** Works out a column's type and statistics from its cells, in one pass. */
export class ColumnProfile {
  readonly #options: ProfileOptions;
  readonly #numbers = new Spread();
  /** Each order is dropped at the first cell that it cannot read. */
  #times: { order: DateOrder; spread: Spread }[];
  #counts: Map<string, number> | undefined = new Map();
  #present = 0;
  #infinite = 0;
  #placeholders = 0;
  #firstWord: { example: string; row: number } | undefined;
  #ambiguousDate: string | undefined;

  constructor(options: ProfileOptions) {
    this.#options = options;
    const orders: DateOrder[] = options.dateOrder ? [options.dateOrder] : ['dmy', 'mdy'];
    this.#times = orders.map((order) => ({ order, spread: new Spread() }));
  }

  add(cell: string | null | undefined, row: number): void {
    if (!cell) return;
    const { decimal, isText, sampleSize } = this.#options;
    const value = isText ? NaN : toNumber(cell, decimal);
    if (Number.isFinite(value)) this.#numbers.add(value, sampleSize);
    else if (!Number.isNaN(value)) this.#infinite += 1;
    else if (!isText && isMissing(cell)) return;
    else if (!isText && isPlaceholder(cell)) this.#placeholders += 1;
    else this.#addWord(cell, row);
    this.#present += 1;
    if (!this.#counts) return;
    const key = cell.trim();
    this.#counts.set(key, (this.#counts.get(key) ?? 0) + 1);
    if (this.#counts.size > Math.min(MAX_DISTINCT, sampleSize) || key.length > MAX_COUNTED_LENGTH) {
      this.#counts = undefined;
    }
  }

  #addWord(cell: string, row: number): void {
    this.#firstWord ??= { example: shorten(cell, 40), row };
    if (this.#times.length === 0) return;
    let previous = NaN;
    // Only a date that starts with its year is the same in both orders.
    const isOrderless = /^\d{4}/.test(cell);
    this.#times = this.#times.filter(({ order, spread }) => {
      const time = isOrderless && !Number.isNaN(previous) ? previous : toTime(cell, order);
      if (Number.isNaN(time)) return false;
      if (!Number.isNaN(previous) && previous !== time) this.#ambiguousDate ??= cell;
      previous = time;
      spread.add(time, this.#options.sampleSize);
      return true;
    });
  }

  summarise(name: string, index: number, rows: number): { summary: ColumnSummary; note?: ProblemReport } {
    const numbers = this.#numbers.count + this.#infinite;
    const words = this.#present - numbers - this.#placeholders;
    const column = { name, index, missing: rows - this.#present + this.#placeholders };
    if (numbers > 0 && words === 0) {
      const { min, max, mean, sd, count } = this.#numbers;
      const spread = count > 0 &&
        Number.isFinite(mean) && { mean, min, max, sd, histogram: this.#numbers.histogram() };
      return { summary: { ...column, type: 'number', ...spread, infinite: this.#infinite || undefined } };
    }

    const [dates, otherDates] = words > 0 && numbers === 0 ? this.#times : [];
    const example = otherDates && this.#ambiguousDate;
    if (dates && !example) {
      const { order: dateOrder, spread } = dates;
      const range = { earliest: timeText(spread.min), latest: timeText(spread.max) };
      return { summary: { ...column, type: 'date', ...range, dateOrder, histogram: spread.histogram() } };
    }

    const summary: ColumnSummary = { ...column, missing: rows - this.#present, ...this.#describeText() };
    if (example) return { summary, note: new Problem('datesAmbiguous', { column: name, example }).report };
    // A column of identifiers with leading zeros is meant to be text.
    const word = numbers > this.#present * MOSTLY ? this.#firstWord : undefined;
    if (!word || /^\d+$/.test(word.example)) return { summary, note: this.#noteSpellings(name, summary) };
    return { summary, note: new Problem('columnMixed', { column: name, count: words, ...word }).report };
  }

  /** Only among categories, which repeat. A script would make two groups of `WT` and `wt`. */
  #noteSpellings(column: string, { type }: ColumnSummary): ProblemReport | undefined {
    if (type !== 'text' || !this.#counts || this.#counts.size > this.#present * MOSTLY) return undefined;
    const alike = Map.groupBy(this.#counts.keys(), (value) => value.toLowerCase());
    const [one, other] = alike.values().find((spellings) => spellings.length > 1) ?? [];
    return one && other ? new Problem('spellingsDiffer', { column, one, other }).report : undefined;
  }

  #describeText(): Pick<ColumnSummary, 'type' | 'distinct' | 'top'> {
    if (this.#present === 0) return { type: 'empty' };
    if (!this.#counts) return { type: 'text' };
    const counts = Array.from(this.#counts, ([value, count]) => ({ value, count }));
    const type = counts.every(({ value }) => /^(true|false)$/i.test(value)) ? 'boolean' : 'text';
    return {
      type,
      distinct: counts.length,
      top: counts.toSorted((a, b) => b.count - a.count).slice(0, TOP_VALUES),
    };
  }
}
