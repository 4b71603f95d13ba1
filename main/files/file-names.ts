import path from 'node:path';
import type { FileEntry } from '../../shared/domain/project.ts';
import { ripgrep } from './ripgrep.ts';

const MAX_INDEXED_FILES = 500_000;
const KEEP_UNUSED_MS = 30_000;

interface Names {
  paths: string[];
  folded: string[];
}

const indexes = new Map<string, { revision: number; names: Promise<Names>; expiry: NodeJS.Timeout }>();

/** The files whose paths best match what was typed. The names are listed once for each `revision` of the project. */
export async function findFiles(
  root: string,
  revision: number,
  { query, limit }: { query: string; limit: number },
): Promise<FileEntry[]> {
  const { paths, folded } = await namesIn(root, revision);
  const words = fold(query).split(/\s+/).filter(Boolean);
  const matches: { file: string; cost: number }[] = [];
  for (const [index, file] of paths.entries()) {
    const cost = words.reduce((sum, word) => sum + costOf(word, folded[index] ?? ''), file.length);
    if (cost < Infinity) matches.push({ file, cost });
  }
  return matches
    .sort((a, b) => a.cost - b.cost)
    .slice(0, limit)
    .map(({ file }) => ({ name: path.posix.basename(file), path: file, kind: 'file' }));
}

/** Best first: the start of the name, a part of it, a part of the path, then letters in order in the name, a folder or the path. */
function costOf(word: string, file: string): number {
  if (!holdsInOrder(file, word, 0)) return Infinity;
  const nameStart = file.lastIndexOf('/') + 1;
  if (file.startsWith(word, nameStart)) return 0;
  if (file.includes(word, nameStart)) return 1000;
  if (file.includes(word)) return 2000;
  if (holdsInOrder(file, word, nameStart)) return 3000;
  return file.split('/').some((folder) => holdsInOrder(folder, word, 0)) ? 4000 : 5000;
}

function holdsInOrder(file: string, word: string, start: number): boolean {
  let position = start;
  for (const letter of word) {
    position = file.indexOf(letter, position) + 1;
    if (position === 0) return false;
  }
  return true;
}

function fold(text: string): string {
  return text.normalize().toLowerCase().replaceAll('\\', '/');
}

function namesIn(root: string, revision: number): Promise<Names> {
  const known = indexes.get(root);
  if (known?.revision === revision) return known.names;
  clearTimeout(known?.expiry);
  const names = listNames(root);
  const expiry = setTimeout(() => indexes.delete(root), KEEP_UNUSED_MS).unref();
  indexes.set(root, { revision, names, expiry });
  return names;
}

async function listNames(root: string): Promise<Names> {
  const paths: string[] = [];
  await ripgrep({
    root,
    flags: ['--files', '--null', '--path-separator=/'],
    separator: '\0',
    onRecord: (file) => paths.push(file.slice('./'.length)) < MAX_INDEXED_FILES,
  });
  paths.sort();
  return { paths, folded: paths.map(fold) };
}
