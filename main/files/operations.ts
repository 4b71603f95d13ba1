import { lstatSync, mkdirSync, readdirSync, renameSync, writeFileSync } from 'node:fs';
import { lstat, opendir } from 'node:fs/promises';
import path from 'node:path';
import type { FileEntry } from '../../shared/domain/project.ts';
import { messageOf, Problem } from '../../shared/problems/problem.ts';
import { isTaken } from '../exchange/free-path.ts';
import { pathWithin } from '../platform/paths.ts';
import type { HostRecorder } from '../runs/host-recorder.ts';
import { freeName } from './adding.ts';
import { existingEntry, explainChangeError, newEntry, projectPathOf } from './places.ts';

/** How much of a deleted folder is copied into the history. The trash has all of it. */
const KEPT_OF_A_FOLDER = { entries: 1000, bytes: 100 * 2 ** 20 };

/** Makes an empty file or a folder, and the folders above it. */
export function createEntry(
  root: string,
  { path: projectPath, kind, renumber }: Omit<FileEntry, 'name'> & { renumber: boolean },
): string {
  const wanted = newEntry(root, projectPath);
  const entry = renumber ? freeName(wanted, kind) : wanted;
  if (isTaken(entry)) throw new Problem('nameTaken', { path: projectPath });
  try {
    mkdirSync(kind === 'folder' ? entry : path.dirname(entry), { recursive: true });
    if (kind === 'file') writeFileSync(entry, '', { flag: 'wx' });
  } catch (error) {
    throw explainChangeError(error, projectPath);
  }
  return projectPathOf(root, entry);
}

/** Renames or moves, and never onto something else. */
export function moveEntry(root: string, from: string, to: string): string {
  const source = existingEntry(root, from);
  const target = newEntry(root, to);
  if (source === target) return projectPathOf(root, target);
  if (pathWithin(source, target)) throw new Problem('movedIntoItself', { path: from });
  if (isTaken(target) && !isRespelling(source, target)) throw new Problem('nameTaken', { path: to });
  try {
    mkdirSync(path.dirname(target), { recursive: true });
    renameSync(source, target);
  } catch (error) {
    throw explainChangeError(error, to);
  }
  return projectPathOf(root, target);
}

/** On a disk that ignores letter case, a file answers to its new name already. */
function isRespelling(source: string, target: string): boolean {
  const isSameName = source.toLowerCase() === target.toLowerCase();
  return isSameName && !readdirSync(path.dirname(target)).includes(path.basename(target));
}

/** Moves to the system's trash, after entering the present versions. Where that fails, nothing is deleted. */
export async function trashEntry(
  root: string,
  projectPath: string,
  recorder: Pick<HostRecorder, 'recordFiles'>,
): Promise<void> {
  const entry = existingEntry(root, projectPath);
  await recorder.recordFiles(
    root,
    lstatSync(entry).isDirectory() ? await filesToKeep(entry) : [entry],
    'outside',
  );
  const { default: trash } = await import('trash');
  try {
    await trash(entry, { glob: false });
  } catch (error) {
    throw new Problem('trashRefused', { path: projectPath, detail: messageOf(error) });
  }
}

async function filesToKeep(folder: string): Promise<string[]> {
  const files: string[] = [];
  let { entries, bytes } = KEPT_OF_A_FOLDER;
  for await (const entry of await opendir(folder, { recursive: true })) {
    if ((entries -= 1) < 0) break;
    const file = path.join(entry.parentPath, entry.name);
    const size = entry.isFile() ? (await lstat(file)).size : Infinity;
    if (size > bytes) continue;
    bytes -= size;
    files.push(file);
  }
  return files;
}
