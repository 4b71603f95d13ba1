import { diffArrays } from 'diff';
import type { TextForm } from '../../shared/domain/editing.ts';

const BYTE_ORDER_MARK = '\uFEFF';
const LINE_ENDING = /\r\n|\r|\n/g;
const DIFF_TIMEOUT_MS = 300;

/** Text as an editor holds it: with no byte order mark, and with `\n` after every line. */
export function plainText(stored: string): string {
  return stored.slice(stored.startsWith(BYTE_ORDER_MARK) ? 1 : 0).replaceAll(LINE_ENDING, '\n');
}

export function formOf(stored: string): TextForm {
  const endings = Map.groupBy(stored.match(LINE_ENDING) ?? [], (ending) => ending as TextForm['lineEnding']);
  const [commonest] = [...endings].sort(([, a], [, b]) => b.length - a.length);
  return { byteOrderMark: stored.startsWith(BYTE_ORDER_MARK), lineEnding: commonest?.[0] ?? '\n' };
}

/** Edited text as it is to be stored. Where endings were mixed, a line that was there `before` keeps its own. */
export function storedText(edited: string, before: string, form = formOf(before)): string {
  const lines = edited.split(LINE_ENDING);
  const endings = before.match(LINE_ENDING) ?? [];
  const isMixed = endings.some((ending) => ending !== form.lineEnding);
  const origins = isMixed ? originsOf(lines, plainText(before).split('\n')) : [];
  let ending = '';
  const ended = lines.map((line, index) => {
    if (index === lines.length - 1) return line;
    const wanted = endings[origins[index] ?? -1] ?? form.lineEnding;
    // \r and then \n would be read as one ending, and the empty line between them lost.
    ending = ending === '\r' && line === '' && wanted === '\n' ? '\r\n' : wanted;
    return line + ending;
  });
  return (form.byteOrderMark ? BYTE_ORDER_MARK : '') + ended.join('');
}

/** For each line, the number of the old line that it is or replaces. */
function originsOf(lines: string[], old: string[]): (number | undefined)[] {
  const changes = diffArrays(old, lines, { timeout: DIFF_TIMEOUT_MS });
  if (!changes) {
    const numbers = new Map(old.map((line, index) => [line, index]));
    return lines.map((line, index) => (old[index] === line ? index : numbers.get(line)));
  }
  let position = 0;
  let replaced = 0;
  return changes.flatMap(({ added, removed, count }) => {
    const start = added ? position - replaced : position;
    const known = added ? replaced : count;
    replaced = removed ? count : 0;
    if (!added) position += count;
    return removed
      ? []
      : Array.from({ length: count }, (_, line) => (line < known ? start + line : undefined));
  });
}
