import { hash } from 'node:crypto';
import { lstatSync, readdirSync, readFileSync, realpathSync, type Stats } from 'node:fs';
import path from 'node:path';
import { Problem } from '../../shared/problems/problem.ts';
import { explainReadError, ifReachable } from '../platform/file-errors.ts';
import { pathWithin } from '../platform/paths.ts';
import { stampOf } from '../provenance/store/project-files.ts';

const MAX_FILES = 10_000;
const MAX_MEGABYTES = 100;
const MAX_DEPTH = 32;
/** File times move in steps, so a file this fresh could be written again and keep its stamp. */
const SETTLED_MS = 2000;

/** Running a script or opening a folder makes these. They are never installed, and never count as a change. */
export const LEFTOVERS = new Set(['__pycache__', '.DS_Store']);
/** What a package manager puts beside the code. These count only where a repository came with them. */
export const PACKAGE_FOLDERS = new Set(['node_modules', '.venv']);

export interface TreeFile {
  /** Within the tree, with `/`. */
  path: string;
  size: number;
  sha256: string;
}

export interface Tree {
  folder: string;
  files: TreeFile[];
  revision: string;
}

/** Counts a tree while it is walked, and refuses it at the first file too many. */
export class Allowance {
  readonly #subject: string;
  #files = 0;
  #bytes = 0;

  constructor(subject: string) {
    this.#subject = subject;
  }

  spend(bytes: number): void {
    this.#files += 1;
    this.#bytes += bytes;
    if (this.#files > MAX_FILES) this.#refuse(`${MAX_FILES.toLocaleString('en')} files`);
    if (this.#bytes > MAX_MEGABYTES * 1e6) this.#refuse(`${MAX_MEGABYTES} MB`);
  }

  descend(depth: number): void {
    if (depth > MAX_DEPTH) this.#refuse(`${MAX_DEPTH} levels of folders`);
  }

  #refuse(limit: string): never {
    throw new Problem('skillTooLarge', { path: this.#subject, limit });
  }
}

/** From names and bytes alone, so that the same files have the same revision on every system. */
function revisionOf(files: Pick<TreeFile, 'path' | 'sha256'>[]): string {
  const lines = files.map((file) => `${file.path.normalize()}\0${file.sha256}\n`);
  return hash('sha256', lines.toSorted().join(''));
}

const known = new Map<string, { stamp: string; tree: Tree }>();

/** An unchanged tree is only listed, not read, and is the same object as before. */
export function readTree(folder: string, { vendored = false } = {}): Tree {
  try {
    const found = listFiles(realpathSync.native(folder), vendored);
    const stamp = hash('sha256', found.map(([name, stats]) => `${name}\0${stampOf(stats)}`).join('\0'));
    const before = known.get(folder);
    if (before?.stamp === stamp) return before.tree;
    const isSettled = found.every(([, { ctimeMs }]) => Math.abs(Date.now() - ctimeMs) > SETTLED_MS);
    const files = found.map(([name, { size }]) => ({
      path: name,
      size,
      sha256: hash('sha256', readFileSync(path.join(folder, name))),
    }));
    const tree = { folder, files, revision: revisionOf(files) };
    if (isSettled) known.set(folder, { stamp, tree });
    return tree;
  } catch (error) {
    throw explainReadError(error, folder);
  }
}

function listFiles(root: string, vendored: boolean): [name: string, stats: Stats][] {
  const allowance = new Allowance(root);
  const isLeftOut = (name: string): boolean =>
    name === '.git' || LEFTOVERS.has(name) || (!vendored && PACKAGE_FOLDERS.has(name));
  const below = (folder: string, names: string[]): [string, Stats][] => {
    allowance.descend(names.length);
    const entries = readdirSync(folder).toSorted();
    // Links among empty folders could otherwise multiply with nothing to count.
    if (entries.every(isLeftOut)) allowance.spend(0);
    return entries.flatMap((name): [string, Stats][] => {
      const [file, stats] = followWithin(root, path.join(folder, name));
      if (isLeftOut(name)) return [];
      if (stats.isDirectory()) return below(file, [...names, name]);
      allowance.spend(stats.size);
      return stats.isFile() ? [[[...names, name].join('/'), stats]] : [];
    });
  };
  return below(root, []);
}

function followWithin(root: string, file: string): [file: string, stats: Stats] {
  const stats = lstatSync(file);
  if (!stats.isSymbolicLink()) return [file, stats];
  const target = ifReachable(() => realpathSync.native(file));
  if (!target || !pathWithin(root, target) || pathWithin(target, file) !== undefined) {
    throw new Problem('skillLinkEscapes', { path: file, within: root });
  }
  return [target, lstatSync(target)];
}
