import { realpathSync } from 'node:fs';
import path from 'node:path';
import { ifReachable } from '../platform/file-errors.ts';
import { pathWithin } from '../platform/paths.ts';

/**
 * The name under which a file is recorded, or undefined if it lies outside the project. Links and letter case are
 * resolved, so that one file has one name. A link that leaves the project keeps its own.
 */
export function recordedPath(root: string, file: string): string | undefined {
  const absolute = path.resolve(root, file);
  return pathWithin(root, realPath(absolute)) ?? pathWithin(root, absolute);
}

/** Resolves as much of the path as exists. */
export function realPath(file: string): string {
  const parent = path.dirname(file);
  if (parent === file) return file;
  return ifReachable(() => realpathSync.native(file)) ?? path.join(realPath(parent), path.basename(file));
}

/** Every folder that holds one of the files, at any depth, but for the project itself. */
export function foldersAbove(projectPaths: Iterable<string>): string[] {
  const folders = new Set([...projectPaths].map((file) => path.posix.parse(file).dir));
  for (const folder of folders) folders.add(path.posix.parse(folder).dir);
  return [...folders].filter(Boolean).sort();
}
