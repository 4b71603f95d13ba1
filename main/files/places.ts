import { rm } from 'node:fs/promises';
import path from 'node:path';
import { newId } from '../../shared/domain/common.ts';
import { Problem } from '../../shared/problems/problem.ts';
import { isTaken } from '../exchange/free-path.ts';
import { errorCode, explainWriteError, statIfReachable } from '../platform/file-errors.ts';
import { isUsableName } from '../platform/file-names.ts';
import { pathWithin } from '../platform/paths.ts';
import { RECORDS_FOLDER } from '../projects/project-folder.ts';
import { realPath } from '../provenance/recorded-path.ts';

const DRAFT_PREFIX = `${RECORDS_FOLDER}-draft`;
const ABANDONED_AFTER_MS = 10 * 60_000;

/** The real path of something in a project, which need not exist. It is checked again once links are resolved. */
export function placeInProject(root: string, projectPath: string): string {
  const isInside = !projectPath.includes('\0') && pathWithin(root, projectPath) !== undefined;
  const real = isInside ? realPath(path.resolve(root, projectPath)) : undefined;
  if (!real || pathWithin(root, real) === undefined) {
    throw new Problem('outsideProject', { path: projectPath });
  }
  return real;
}

/** Letter case is ignored, as some disks ignore it. */
export function isInRecords(root: string, real: string): boolean {
  return pathWithin(root, real)?.toLowerCase().split('/').includes(RECORDS_FOLDER) ?? false;
}

export function writablePlace(root: string, projectPath: string): string {
  return unlessRecords(root, placeInProject(root, projectPath), projectPath);
}

/** The same for a name in a folder: if that is a link, it is the link and not its target. */
function writableEntry(root: string, projectPath: string): string {
  const inside = projectPath.includes('\0') ? undefined : pathWithin(root, projectPath);
  if (inside === undefined) throw new Problem('outsideProject', { path: projectPath });
  if (inside === '') throw new Problem('nameUnusable', { name: projectPath });
  const { dir, base } = path.posix.parse(inside);
  return unlessRecords(root, path.join(placeInProject(root, dir), base), projectPath);
}

export function existingEntry(root: string, projectPath: string): string {
  const entry = writableEntry(root, projectPath);
  if (!isTaken(entry)) throw new Problem('fileMissing', { path: projectPath });
  return entry;
}

/** The same for a name that is being given. */
export function newEntry(root: string, projectPath: string): string {
  const entry = writableEntry(root, projectPath);
  const name = (pathWithin(root, entry) ?? '').split('/').find((part) => !isUsableName(part));
  if (name !== undefined) throw new Problem('nameUnusable', { name });
  return entry;
}

export function projectPathOf(root: string, real: string): string {
  return pathWithin(root, real) ?? '';
}

/** A hidden name on the same disk, under which content is written until it is whole. */
export function draftBeside(file: string): string {
  return path.join(path.dirname(file), newId(DRAFT_PREFIX));
}

/** A draft that a crash left behind is listed again after a while, so that it can be deleted. */
export function isBeingWritten(folder: string, name: string): boolean {
  if (!name.startsWith(DRAFT_PREFIX)) return false;
  return Date.now() - (statIfReachable(path.join(folder, name))?.mtimeMs ?? Infinity) < ABANDONED_AFTER_MS;
}

export async function discardDraft(draft: string): Promise<void> {
  if (isTaken(draft)) await rm(draft, { recursive: true });
}

/** Explains a failure to make, replace or move `projectPath`. Any other error is returned as it is. */
export function explainChangeError(error: unknown, projectPath: string): unknown {
  switch (errorCode(error)) {
    case 'EACCES':
    case 'EPERM':
    case 'EROFS':
    case 'EBUSY':
      return new Problem('changeRefused', { path: projectPath });
    case 'EEXIST':
    case 'ENOTDIR':
      return new Problem('fileInTheWay', { path: projectPath });
    case 'ENAMETOOLONG':
      return new Problem('nameUnusable', { name: path.posix.basename(projectPath) });
    case 'EXDEV':
      return new Problem('movedAcrossDisks', { path: projectPath });
    default:
      return explainWriteError(error, path.posix.dirname(projectPath));
  }
}

function unlessRecords(root: string, real: string, projectPath: string): string {
  if (isInRecords(root, real)) throw new Problem('recordsProtected', { path: projectPath });
  return real;
}
