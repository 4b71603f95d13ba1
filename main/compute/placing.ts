// Puts fetched files in the project, and never over a change that was made here.
import { chmodSync, constants, copyFileSync, lstatSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import { copyFile } from 'node:fs/promises';
import path from 'node:path';
import { explainWriteError, ifReachable, statIfReachable } from '../platform/file-errors.ts';
import { isUsableName } from '../platform/file-names.ts';
import { pathWithin } from '../platform/paths.ts';
import { foldersAbove, realPath } from '../provenance/recorded-path.ts';
import { stampOf } from '../provenance/store/project-files.ts';
import type { ProjectRecords } from '../provenance/store/project-records.ts';
import { recordVersions } from '../provenance/versions.ts';
import type { Scope } from '../runs/scope.ts';
import { isProtected } from '../sandbox/bounds.ts';
import type { StoredArm, StoredJob } from './job-store.ts';
import type { Result } from './report.ts';

/** Not outside the folder, even through a link, and not where a file would later be run, as a git hook is. */
export function mayPlace(scope: Scope, file: string): boolean {
  const { root } = scope;
  const isPlain = pathWithin(root, file) === file && file.split('/').every((name) => isUsableName(name));
  const real = isPlain ? pathWithin(root, realPath(path.join(root, file))) : undefined;
  const isBlocked = (folder: string): boolean =>
    statIfReachable(path.join(root, folder))?.isDirectory() === false;
  return (
    real !== undefined && scope.includes(real) && !isProtected(real) && !foldersAbove([file]).some(isBlocked)
  );
}

/** Returns the name that it was given instead, if the project's own file had to stay. */
export async function place(
  records: ProjectRecords,
  job: StoredJob,
  arm: StoredArm,
  result: Result,
): Promise<string | undefined> {
  const target = records.files.absolute(result.path);
  const stamp = stampAt(target);
  const present = await records.files.identify(result.path);
  if (present?.sha256 === result.sha256) return undefined;
  const isFree = stamp === undefined || (await mayReplace(records, job, result.path));
  if (isFree && (await put(result, target, stamp))) return undefined;

  const { dir, name, ext } = path.posix.parse(result.path);
  const tag = `${job.id}${job.arms.length > 1 ? `-arm-${arm.index}` : ''}${arm.attempt > 1 ? `-try-${arm.attempt}` : ''}`;
  const aside = path.posix.join(dir, `${name}.${tag}${ext}`);
  await put(result, records.files.absolute(aside), undefined);
  return aside;
}

/** Whether it is still as it was at the start, and is either a run's result or can be had back from the history. */
async function mayReplace(records: ProjectRecords, job: StoredJob, file: string): Promise<boolean> {
  const stats = records.files.stat(file);
  if (!stats || Math.max(stats.mtimeMs, stats.ctimeMs) > Date.parse(job.attemptedAt)) return false;
  const present = await records.files.keep(file);
  const isResult = records.index.get(
    "SELECT 1 FROM sightings WHERE path = ? AND sha256 = ? AND source = 'run'",
    file,
    present?.sha256,
  );
  // A rebuild's plan has named the edited results that it replaces, and a declared input may be changed in place.
  const isMeant =
    (job.origin === 'rebuild' && job.attempt === 1) ||
    job.plan.files.some((sent) => sent.path === file && sent.declared && sent.sha256 === present?.sha256);
  if (!isResult && !(isMeant && present && records.objects.has(present.sha256))) return false;
  await recordVersions(records, [file], 'outside');
  return true;
}

/** In one step, and only if the target still has that stamp, or is still absent. Returns whether it did. */
async function put(
  { file, executable }: Result,
  target: string,
  stamp: string | undefined,
): Promise<boolean> {
  const draft = `${file}.draft`;
  try {
    mkdirSync(path.dirname(target), { recursive: true });
    // A copy, since two results may have the same bytes.
    await copyFile(file, draft, constants.COPYFILE_FICLONE);
    if (stampAt(target) !== stamp) return false;
    const mode = statIfReachable(target)?.mode;
    if (mode !== undefined && !executable) chmodSync(draft, mode);
    moveFile(draft, target);
    return true;
  } catch (error) {
    throw explainWriteError(error, path.dirname(target));
  } finally {
    rmSync(draft, { force: true });
  }
}

/** A folder of the project may be another disk. */
function moveFile(from: string, to: string): void {
  if (lstatSync(from).dev === statIfReachable(path.dirname(to))?.dev) renameSync(from, to);
  else copyFileSync(from, to);
}

export async function placeInScratch(folder: string, result: Result): Promise<void> {
  const target = path.join(folder, result.path);
  await put(result, target, stampAt(target));
}

function stampAt(file: string): string | undefined {
  const stats = ifReachable(() => lstatSync(file));
  return stats && stampOf(stats);
}
