import { readdirSync } from 'node:fs';
import path from 'node:path';
import { type FolderInput, SUBFOLDERS } from '../../shared/domain/run.ts';
import { ifReachable, statIfReachable } from '../platform/file-errors.ts';
import { pathWithin } from '../platform/paths.ts';
import { foldersAbove } from './recorded-path.ts';
import { sha256Of } from './store/ledger-line.ts';

/** The paths in a folder that count as its content, less those that the run itself made. */
export function listedPaths(
  root: string,
  folder: string,
  extensions: string[] | null,
  own: ReadonlySet<string>,
): string[] {
  if (pathWithin(root, folder) === undefined) return [];
  const names = ifReachable(() => readdirSync(path.join(root, folder))) ?? [];
  const isFolder = (file: string): boolean => Boolean(statIfReachable(path.join(root, file))?.isDirectory());
  return counted(
    names.map((name) => path.posix.join(folder, name)),
    isFolder,
    extensions,
    own,
  );
}

/** The same for a folder as it was, which is known since a run read all that counts in it. */
export function listedAmong(
  read: string[],
  { path: folder, extensions }: FolderInput,
  own: ReadonlySet<string>,
): string[] {
  const folders = new Set(foldersAbove(read));
  const entries = [...read, ...folders].filter((file) => path.posix.parse(file).dir === folder);
  return counted(entries, (file) => folders.has(file), extensions, own);
}

function counted(
  entries: string[],
  isFolder: (file: string) => boolean,
  extensions: string[] | null,
  own: ReadonlySet<string>,
): string[] {
  const written = extensions?.includes(SUBFOLDERS) ? new Set(foldersAbove(own)) : undefined;
  const isSubfolder = (file: string): boolean => written?.has(file) === false && isFolder(file);
  return entries
    .filter((file) => !/^(\.|__pycache__$)/.test(path.posix.basename(file)) && !own.has(file))
    .filter((file) => !extensions || extensions.includes(path.extname(file)) || isSubfolder(file))
    .sort();
}

export function hashOfListing(paths: string[]): string {
  return sha256Of(paths.map((file) => path.posix.basename(file)).join('/'));
}
