import path from 'node:path';
import { resolveLocations } from '../../platform/locations.ts';
import { pathWithin } from '../../platform/paths.ts';
import { resolveFolder } from '../../projects/project-folder.ts';
import type { ProjectRecords } from '../../provenance/store/project-records.ts';
import { withRecords } from '../../runs/recovery.ts';
import type { ProjectFlags } from '../flags.ts';
import { existingProject } from '../locate-project.ts';

export function inProject<Result>(
  flags: ProjectFlags,
  work: (records: ProjectRecords) => Result | Promise<Result>,
): Promise<Result> {
  return withRecords({ root: existingProject(flags), stateDir: resolveLocations(flags).stateDir }, work);
}

/** Where typed paths start: the current folder or, from outside the project, the one that `--directory` names. */
export function workingFolder(root: string, flags: ProjectFlags): string {
  const here = resolveFolder('.');
  return pathWithin(root, here) === undefined ? resolveFolder(flags.directory ?? root) : here;
}

export function typedFile(root: string, flags: ProjectFlags, typed: string): string {
  const fromHere = path.resolve(typed);
  return pathWithin(root, fromHere) === undefined
    ? path.resolve(workingFolder(root, flags), typed)
    : fromHere;
}

/** A recorded path as it would be typed here. */
export function shownPath(root: string, flags: ProjectFlags): (projectPath: string) => string {
  const folder = workingFolder(root, flags);
  return (projectPath) => path.relative(folder, path.join(root, projectPath)).replaceAll('\n', '\\n') || '.';
}

export function shownTime(time: string): string {
  // Swedish dates read like ISO ones, in the local time zone.
  return new Date(time).toLocaleString('sv');
}

export function shownSize(bytes: number): string {
  const units = ['B', 'KB', 'MB', 'GB', 'TB'];
  const power = Math.min(units.length - 1, Math.floor(Math.log2(bytes || 1) / 10));
  return `${Number((bytes / 1024 ** power).toFixed(1))} ${units[power]}`;
}
