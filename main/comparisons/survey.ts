import type { Stats } from 'node:fs';
import { lstat, readdir } from 'node:fs/promises';
import path from 'node:path';
import { Problem } from '../../shared/problems/problem.ts';
import { firstFew } from '../../shared/wording.ts';
import { isOutOfReach } from '../platform/file-errors.ts';
import type { Scope } from '../runs/scope.ts';

const MAX_ENTRIES = 50_000;
const PATHS_NAMED = 5;

/** A folder's work, without its records, repository and caches. */
export interface Survey {
  files: Map<string, Stats>;
  folders: string[];
  links: string[];
  /** Virtual environments and package libraries. */
  software: string[];
  unreadable: string[];
}

/** `excluded` is a folder that may lie inside, and is no part of the work. */
export async function survey(scope: Scope, excluded?: string): Promise<Survey> {
  const found: Survey = { files: new Map(), folders: [''], links: [], software: [], unreadable: [] };
  const orNothing = (name: string) => (error: unknown) => {
    if (!isOutOfReach(error)) throw error;
    found.unreadable.push(name);
    return undefined;
  };
  const look = async (name: string): Promise<void> => {
    const file = path.join(scope.root, name);
    const stats = await lstat(file).catch(orNothing(name));
    if (!stats || file === excluded) return;
    if (stats.isSymbolicLink()) {
      if (scope.includes(name) || scope.holdsSoftware(name)) found.links.push(name);
    } else if (stats.isDirectory()) {
      if (scope.holdsSoftware(name)) found.software.push(name);
      else if (scope.includesFolder(name)) found.folders.push(name);
    } else if (stats.isFile() && scope.includes(name)) found.files.set(name, stats);
  };
  let count = 0;
  for (const folder of found.folders) {
    const names = (await readdir(path.join(scope.root, folder)).catch(orNothing(folder))) ?? [];
    count += names.length;
    if (count > MAX_ENTRIES) {
      throw new Problem('tooManyFilesToCopy', { path: scope.root, limit: MAX_ENTRIES.toLocaleString('en') });
    }
    await Promise.all(names.map((name) => look(path.posix.join(folder, name))));
  }
  return found;
}

/** For a message. */
export function namesOf(paths: string[]): string {
  return firstFew(paths.toSorted(), PATHS_NAMED);
}
