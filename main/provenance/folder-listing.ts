import { readdirSync } from 'node:fs';
import path from 'node:path';
import { pathWithin } from '../platform/paths.ts';
import { sha256Of } from './store/ledger-line.ts';
import { ifReachable } from './store/project-files.ts';

/** The paths in a folder that count as its content, less those that the run itself made. */
export function listedPaths(
  root: string,
  folder: string,
  extensions: string[] | null,
  own: ReadonlySet<string>,
): string[] {
  if (pathWithin(root, folder) === undefined) return [];
  return (ifReachable(() => readdirSync(path.join(root, folder))) ?? [])
    .filter((name) => !name.startsWith('.') && name !== '__pycache__')
    .filter((name) => extensions?.includes(path.extname(name)) ?? true)
    .map((name) => path.posix.join(folder, name))
    .filter((file) => !own.has(file))
    .sort();
}

export function hashOfListing(paths: string[]): string {
  return sha256Of(paths.map((file) => path.posix.basename(file)).join('/'));
}
