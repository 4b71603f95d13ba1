const MAX_QUOTED = 100;
const MAX_NAMED = 5;

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

export function shortened(text: string, length = MAX_QUOTED): string {
  const line = text.replaceAll(/\s+/g, ' ').trim();
  return line.length > length ? `${line.slice(0, length - 1).toWellFormed()}…` : line;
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
  const rest = names.length > MAX_NAMED ? ` and ${names.length - MAX_NAMED} more` : '';
  return names.slice(0, MAX_NAMED).map(code).join(', ') + rest;
}

export function shortHash(sha256: string): string {
  return code(sha256.slice(0, 12));
}
