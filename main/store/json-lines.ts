import { appendFileSync, closeSync, fstatSync, openSync, readSync, truncateSync } from 'node:fs';
import { isMissing } from '../platform/file-errors.ts';

const NEWLINE = 0x0a;

export interface Lines {
  lines: string[];
  /** The offset just past the last whole line. */
  end: number;
  /** What follows it: a line that a crash cut short, or that another process is still writing. */
  torn: Buffer;
}

/** Splits at `\n` alone. `node:readline` also splits at U+2028, which JSON leaves unescaped. */
export function readLines(file: string, offset = 0): Lines {
  const bytes = readFrom(file, offset);
  const lines: string[] = [];
  let start = 0;
  for (let stop = bytes.indexOf(NEWLINE); stop !== -1; stop = bytes.indexOf(NEWLINE, start)) {
    lines.push(bytes.toString('utf8', start, stop));
    start = stop + 1;
  }
  return { lines, end: offset + start, torn: bytes.subarray(start) };
}

/** Moves a torn last line to `<file>.torn`, so that the next record starts on a line of its own. Writers only. */
export function setAsideTornLine(file: string, { end, torn }: Lines): void {
  if (torn.length === 0) return;
  appendFileSync(`${file}.torn`, Buffer.concat([torn, Buffer.of(NEWLINE)]), { flush: true });
  truncateSync(file, end);
}

function readFrom(file: string, offset: number): Buffer {
  let descriptor: number;
  try {
    descriptor = openSync(file, 'r');
  } catch (error) {
    if (isMissing(error)) return Buffer.alloc(0);
    throw error;
  }
  try {
    const bytes = Buffer.allocUnsafe(Math.max(0, fstatSync(descriptor).size - offset));
    return bytes.subarray(0, readSync(descriptor, bytes, 0, bytes.length, offset));
  } finally {
    closeSync(descriptor);
  }
}
