import { diffWordsWithSpace, structuredPatch } from 'diff';

const CONTEXT_LINES = 3;
/** Bounds the time for texts that share little. */
const MAX_EDITS = 2000;
const MAX_MARKED_LINE = 500;

export interface Line {
  number: number;
  text: string;
}

export type DiffRow = { kind: 'gap' } | { kind: 'same' | 'changed'; before?: Line; after?: Line };

export interface Piece {
  text: string;
  changed: boolean;
}

/** Pairs the lines that changed, with a few around them. Line endings are not compared. */
export function diffRows(before: string, after: string): DiffRow[] {
  const [older, newer] = [withPlainEndings(before), withPlainEndings(after)];
  const patch = structuredPatch('', '', older, newer, '', '', {
    context: CONTEXT_LINES,
    maxEditLength: MAX_EDITS,
  });
  if (!patch) return byPosition(older, newer);
  return patch.hunks.flatMap((hunk, index): DiffRow[] => [
    ...(index > 0 ? [{ kind: 'gap' } as const] : []),
    ...rowsOfHunk(hunk),
  ]);
}

function withPlainEndings(text: string): string {
  const plain = text.replaceAll('\r\n', '\n');
  return plain === '' || plain.endsWith('\n') ? plain : `${plain}\n`;
}

function rowsOfHunk(hunk: { oldStart: number; newStart: number; lines: string[] }): DiffRow[] {
  const rows: DiffRow[] = [];
  let { oldStart: oldNumber, newStart: newNumber } = hunk;
  const removed: Line[] = [];
  const added: Line[] = [];
  const flush = (): void => void rows.push(...pair(removed.splice(0), added.splice(0)));
  for (const line of hunk.lines) {
    const text = line.slice(1);
    if (line.startsWith('-')) removed.push({ number: oldNumber++, text });
    else if (line.startsWith('+')) added.push({ number: newNumber++, text });
    else {
      flush();
      rows.push({
        kind: 'same',
        before: { number: oldNumber++, text },
        after: { number: newNumber++, text },
      });
    }
  }
  flush();
  return rows;
}

function pair(before: Line[], after: Line[]): Exclude<DiffRow, { kind: 'gap' }>[] {
  return Array.from({ length: Math.max(before.length, after.length) }, (_, index) => ({
    kind: 'changed',
    before: before[index],
    after: after[index],
  }));
}

/** What suits a table in which nearly every row has new numbers. */
function byPosition(before: string, after: string): DiffRow[] {
  const linesOf = (text: string): Line[] =>
    text
      .split('\n')
      .slice(0, -1)
      .map((line, index) => ({ number: index + 1, text: line }));
  return pair(linesOf(before), linesOf(after)).filter((row) => row.before?.text !== row.after?.text);
}

/** A line in pieces, with those marked that its counterpart lacks. */
export function piecesOf(text: string, counterpart: string | undefined): Piece[] {
  if (counterpart === undefined || Math.max(text.length, counterpart.length) > MAX_MARKED_LINE) {
    return [{ text, changed: false }];
  }
  return diffWordsWithSpace(counterpart, text)
    .filter(({ removed }) => !removed)
    .map(({ value, added }) => ({ text: value, changed: added }));
}
