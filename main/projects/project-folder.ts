import { accessSync, constants, existsSync, mkdirSync, realpathSync, statSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import { Problem } from '../../shared/problems/problem.ts';
import { errorCode, explainReadError, explainWriteError, isMissing } from '../platform/file-errors.ts';

export const RECORDS_FOLDER = '.benchtop';

/** A path below a project's `.benchtop/`. */
export function recordsPath(root: string, ...segments: string[]): string {
  return path.join(root, RECORDS_FOLDER, ...segments);
}

/** The real path of a folder that must exist. */
export function resolveFolder(folder: string): string {
  try {
    const real = realpathSync.native(folder);
    if (!statSync(real).isDirectory()) throw new Problem('notAFolder', { path: folder });
    return real;
  } catch (error) {
    const isAbsent = isMissing(error) || errorCode(error) === 'ENAMETOOLONG';
    throw isAbsent ? new Problem('folderMissing', { path: folder }) : explainReadError(error, folder);
  }
}

/** The nearest project at or above a folder. */
export function findProjectRoot(folder: string): string | undefined {
  for (let candidate = resolveFolder(folder); ; candidate = path.dirname(candidate)) {
    if (existsSync(recordsPath(candidate))) return candidate;
    if (candidate === path.dirname(candidate)) return undefined;
  }
}

/** Makes a folder a project if it is not one yet, checks that records can be kept in it, and returns its real path. */
export function prepareProject(folder: string): string {
  const root = resolveFolder(folder);
  if (isTooBroad(root)) throw new Problem('folderTooBroad', { path: root });
  try {
    accessSync(root, constants.W_OK);
    const created = mkdirSync(recordsPath(root), { recursive: true });
    // Only on creation: deleting this file is how a user opts in to committing the records.
    if (created) writeFileSync(recordsPath(root, '.gitignore'), '*\n');
    accessSync(recordsPath(root), constants.W_OK);
  } catch (error) {
    throw explainWriteError(error, root);
  }
  return root;
}

function isTooBroad(root: string): boolean {
  const home = homedir();
  return root === path.dirname(root) || (existsSync(home) && root === realpathSync.native(home));
}
