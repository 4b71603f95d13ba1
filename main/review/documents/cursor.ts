import type { Place } from '../../../shared/domain/review.ts';

/** A source that is being gone through, and the line that it has come to. */
export class Cursor {
  readonly #text: string;
  readonly #start: Place;
  #offset = 0;
  #below = 0;

  constructor(text: string, start: Place) {
    this.#text = text;
    this.#start = start;
  }

  get isDone(): boolean {
    return this.#offset >= this.#text.length;
  }

  get place(): Place {
    return { ...this.#start, line: this.#start.line + this.#below };
  }

  /** `pattern` must be sticky. */
  take(pattern: RegExp): RegExpExecArray | undefined {
    pattern.lastIndex = this.#offset;
    const match = pattern.exec(this.#text) ?? undefined;
    if (match) this.#advance(this.#offset + match[0].length);
    return match;
  }

  /** Gives the first group of a sticky pattern. */
  takeMatching(pattern: RegExp): Cursor | undefined {
    const { place } = this;
    const inner = this.take(pattern)?.[1];
    return inner === undefined ? undefined : new Cursor(inner, place);
  }

  /** Passes a marker, and gives what came before it. Undefined, without moving, if it never comes. */
  takeUntil(marker: string): Cursor | undefined {
    const end = this.#text.indexOf(marker, this.#offset);
    return end < 0 ? undefined : this.#cut(end, marker.length);
  }

  /** Called after an opening bracket. Undefined, without moving, if that is not closed. */
  takeBalanced(open: string, close: string, skipped: RegExp): Cursor | undefined {
    const marks = new RegExp(`${skipped.source}|${RegExp.escape(open)}|${RegExp.escape(close)}`, 'g');
    marks.lastIndex = this.#offset;
    let depth = 1;
    for (const { 0: mark, index } of this.#text.matchAll(marks)) {
      depth += Number(mark === open) - Number(mark === close);
      if (depth === 0) return this.#cut(index, close.length);
    }
    return undefined;
  }

  /** What is left. */
  get rest(): string {
    return this.#text.slice(this.#offset);
  }

  #cut(end: number, passed: number): Cursor {
    const inner = new Cursor(this.#text.slice(this.#offset, end), this.place);
    this.#advance(end + passed);
    return inner;
  }

  #advance(offset: number): void {
    for (; this.#offset < offset; this.#offset += 1) if (this.#text[this.#offset] === '\n') this.#below += 1;
  }
}
