import type { TerminalSize } from '../../shared/domain/terminal.ts';

const MAX_LENGTH = 256 * 1024;
const MAX_PIECES = 4096;
/** Output that fills the whole buffer in this time is too fast for anyone to read. */
const FLOOD_MS = 150;

interface Piece {
  data: string;
  size: TerminalSize;
}

/** The last pieces of a terminal's output, numbered. A resize is a piece with no data. */
export class RecentOutput {
  #older: Piece[] = [];
  #newer: Piece[] = [];
  #newerLength = 0;
  #newerSince = -Infinity;
  #floodedAt = -Infinity;
  /** The number of the last piece. */
  seq = 0;

  get isFlooding(): boolean {
    return performance.now() - this.#floodedAt < FLOOD_MS;
  }

  add(piece: Piece): void {
    this.seq += 1;
    this.#newer.push(piece);
    this.#newerLength += piece.data.length;
    if (this.#newerLength < MAX_LENGTH && this.#newer.length < MAX_PIECES) return;
    const now = performance.now();
    if (now - this.#newerSince < FLOOD_MS) this.#floodedAt = now;
    [this.#older, this.#newer, this.#newerLength, this.#newerSince] = [this.#newer, [], 0, now];
  }

  /** The pieces after one, up to the next resize. Undefined if they are no longer held. */
  after(seq: number): (Piece & { seq: number }) | undefined {
    const wanted = this.seq - seq;
    if (wanted <= 0 || wanted > this.#older.length + this.#newer.length) return undefined;
    const pieces =
      wanted <= this.#newer.length
        ? this.#newer.slice(-wanted)
        : [...this.#older, ...this.#newer].slice(-wanted);
    const [{ size }] = pieces as [Piece];
    const resized = pieces.findIndex(
      (piece) => piece.size.cols !== size.cols || piece.size.rows !== size.rows,
    );
    const taken = resized < 0 ? pieces : pieces.slice(0, resized);
    return { data: taken.map(({ data }) => data).join(''), size, seq: seq + taken.length };
  }
}
