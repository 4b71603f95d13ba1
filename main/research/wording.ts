import { firstFew } from '../../shared/wording.ts';

const MAX_QUOTED = 100;
const MAX_NAMED = 5;

export function shortened(text: string, length = MAX_QUOTED): string {
  return clipped(text.replaceAll(/\s+/g, ' ').trim(), length);
}

export function quoted(text: string): string {
  return `“${shortened(text)}”`;
}

/** Marks text as code, with a fence that it does not hold itself. */
export function code(text: string): string {
  const line = text.replaceAll(/\s+/g, ' ').trim();
  const longest = (line.match(/`+/g) ?? []).reduce((most, { length }) => Math.max(most, length), 0);
  const fence = '`'.repeat(longest + 1);
  return longest > 0 ? `${fence} ${line} ${fence}` : `${fence}${line}${fence}`;
}

/** The first few as code, and a count of the rest. */
export function codes(names: readonly string[]): string {
  return firstFew(names.map(code), MAX_NAMED);
}

export function shortHash(sha256: string): string {
  return code(sha256.slice(0, 12));
}

/** At most `length` characters, with the mark of the cut among them. */
export function clipped(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length - 1).toWellFormed()}…` : text;
}
