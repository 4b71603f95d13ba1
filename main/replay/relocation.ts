import { homedir } from 'node:os';
import { pathWithin } from '../platform/paths.ts';

export type Relocate = (text: string) => string;

const NAME_CHARACTER = String.raw`[\p{L}\p{N}_-]`;

/** How commands and scripts write a path: as it is, escaped for a shell or a string, or with forward slashes. */
const SPELLINGS: ((folder: string) => string)[] = [
  (folder) => folder,
  (folder) => folder.replaceAll(' ', '\\ '),
  (folder) => folder.replaceAll('\\', '\\\\'),
  (folder) => folder.replaceAll('\\', '/'),
];

/** Replaces the folders `from` wherever text names them, but not a longer name that starts the same. */
export function relocation(from: (string | undefined)[], to: string, home: string = homedir()): Relocate {
  const replacements = new Map<string, string>();
  for (const folder of from) {
    if (!folder || folder === to) continue;
    for (const spell of SPELLINGS.toReversed()) replacements.set(spell(folder), spell(to));
    const belowHome = pathWithin(home, folder);
    for (const start of belowHome ? ['~', '$HOME', '${HOME}'] : []) {
      replacements.set(`${start}/${belowHome}`, to);
    }
  }
  if (replacements.size === 0) return (text) => text;
  const names = [...replacements.keys()]
    .sort((a, b) => b.length - a.length)
    .map((name) => RegExp.escape(name));
  const pattern = new RegExp(
    `(?<!${NAME_CHARACTER}|\\.)(?:${names.join('|')})(?!\\.?${NAME_CHARACTER})`,
    'gu',
  );
  return (text) => text.replaceAll(pattern, (name) => replacements.get(name) ?? name);
}
