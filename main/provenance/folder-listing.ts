import { readdirSync } from 'node:fs';
import path from 'node:path';
import { SUBFOLDERS } from '../../shared/domain/run.ts';
import { pathWithin } from '../platform/paths.ts';
import { foldersAbove } from './recorded-path.ts';
import { sha256Of } from './store/ledger-line.ts';
import { ifReachable, statIfReachable } from './store/project-files.ts';

/** The paths in a folder that count as its content, less those that the run itself made. */
export function listedPaths(
  root: string,
  folder: string,
  extensions: string[] | null,
  own: ReadonlySet<string>,
): string[] {
  if (pathWithin(root, folder) === undefined) return [];
  const written = extensions?.includes(SUBFOLDERS) ? new Set(foldersAbove(own)) : undefined;
  const isSubfolder = (name: string): boolean =>
    written?.has(path.posix.join(folder, name)) === false &&
    Boolean(statIfReachable(path.join(root, folder, name))?.isDirectory());
  return (ifReachable(() => readdirSync(path.join(root, folder))) ?? [])
    .filter((name) => !name.startsWith('.') && name !== '__pycache__')
    .filter((name) => !extensions || extensions.includes(path.extname(name)) || isSubfolder(name))
    .map((name) => path.posix.join(folder, name))
    .filter((file) => !own.has(file))
    .sort();
}

export function hashOfListing(paths: string[]): string {
  return sha256Of(paths.map((file) => path.posix.basename(file)).join('/'));
}
