import { shorten } from '../wording.ts';
import { type Lines, wordsOf } from './lines.ts';

export interface Sequence {
  name: string;
  description?: string;
  length: number;
  /** Those that were asked for. */
  letters: string;
}

export type SequenceFormat = 'fasta' | 'fastq' | 'genbank';

type Extend = (sequence: Sequence, letters: string) => void;

const MAX_DESCRIPTION = 500;

/** Keeps `count` letters of each record, after the first `skipped`. */
export function readSequences(
  lines: Lines,
  format: SequenceFormat,
  count: number,
  skipped = 0,
): Generator<Sequence> {
  const extend: Extend = (sequence, letters) => {
    const from = skipped - sequence.length;
    if (from + count > 0) sequence.letters += letters.slice(Math.max(0, from), from + count);
    sequence.length += letters.length;
  };
  return { fasta: readFasta, fastq: readFastq, genbank: readGenBank }[format](lines, extend);
}

function named(title: string): Sequence {
  const [, name = '', description] = /^\s*(\S*)\s*(.+)?/.exec(title) ?? [];
  return { name, description: description && shorten(description, MAX_DESCRIPTION), length: 0, letters: '' };
}

function* readFasta(lines: Lines, extend: Extend): Generator<Sequence> {
  let sequence: Sequence | undefined;
  for (const line of lines) {
    if (line.startsWith('>')) {
      if (sequence) yield sequence;
      sequence = named(line.slice(1));
    } else if (!/^\s*([;#]|$)/.test(line)) {
      extend(sequence ?? lines.unexpected(line, 'a name after ">"'), line.replaceAll(/\s/g, ''));
    }
  }
  yield sequence ?? lines.cutOff('any sequence');
}

/** A quality line may start with `@`, so only its length tells where a read ends. */
function* readFastq(lines: Lines, extend: Extend): Generator<Sequence> {
  for (let title = lines.nextFilled(); title !== undefined; title = lines.nextFilled()) {
    if (!title.startsWith('@')) lines.unexpected(title, 'the name of a read after "@"');
    const read = named(title.slice(1));
    const need = (): string => lines.need('the end of its last read').trim();
    for (let line = need(); !line.startsWith('+'); line = need()) extend(read, line);
    let qualities = 0;
    while (qualities < read.length) {
      const line = need();
      qualities += line.length;
      if (qualities > read.length) lines.unexpected(line, `${read.length} qualities, one for each base`);
    }
    yield read;
  }
}

function* readGenBank(lines: Lines, extend: Extend): Generator<Sequence> {
  let count = 0;
  for (const line of lines) {
    if (!line.startsWith('LOCUS')) continue;
    const [, name = '', declared] = wordsOf(line);
    const sequence = named(name);
    const need = (): string => lines.need('the "//" that ends a record');
    let inSequence = false;
    for (let next = need(); !next.startsWith('//'); next = need()) {
      if (inSequence) extend(sequence, next.replaceAll(/[\s\d]/g, ''));
      sequence.description ??= /^DEFINITION +(.+)/.exec(next)?.[1];
      inSequence ||= next.startsWith('ORIGIN');
    }
    count += 1;
    // A record that is assembled from others has a length but no letters.
    yield { ...sequence, length: sequence.length || Number(declared) || 0 };
  }
  if (count === 0) lines.cutOff('any LOCUS line');
}
