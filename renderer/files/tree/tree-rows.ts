import { byKindAndName, type FileEntry } from '../../../shared/domain/project.ts';
import { folderOf, nameOf } from '../file-target.ts';
import type { TreeNode } from '../tree-keys.ts';

export interface Listing {
  data?: { entries: FileEntry[]; omitted: number };
  error?: unknown;
}

export type TreeRow = TreeNode &
  (
    | { type: 'entry'; entry: FileEntry }
    | { type: 'empty' }
    | { type: 'omitted'; count: number }
    | { type: 'error'; error: unknown }
  );

/** Flattens the folders that are open, which are those with a listing. */
export function treeRows(listings: ReadonlyMap<string, Listing>, folder = '', depth = 0): TreeRow[] {
  const { data, error } = listings.get(folder) ?? {};
  const remark = { key: `${folder}/`, depth };
  if (error) return [{ ...remark, type: 'error', error }];
  if (!data) return [];
  if (data.entries.length === 0) return [{ ...remark, type: 'empty' }];
  const rows = data.entries.flatMap((entry): TreeRow[] => {
    const open = entry.kind === 'folder' ? listings.has(entry.path) : undefined;
    const row: TreeRow = { key: entry.path, depth, type: 'entry', entry, open };
    return open ? [row, ...treeRows(listings, entry.path, depth + 1)] : [row];
  });
  return data.omitted > 0 ? [...rows, { ...remark, type: 'omitted', count: data.omitted }] : rows;
}

/** Closing a folder closes those inside it, so that nothing hidden is kept fresh. */
export function toggleFolder(open: string[], folder: string): string[] {
  if (!open.includes(folder)) return [...open, folder];
  return open.filter((path) => path !== folder && !path.startsWith(`${folder}/`));
}

/** How many of these files each path is or holds, at any depth. */
export function countByFolder(files: string[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const file of files) {
    for (let path = file; path !== ''; path = folderOf(path)) counts.set(path, (counts.get(path) ?? 0) + 1);
  }
  return counts;
}

/** Nearest first, and without the project's own. */
export function foldersAbove(path: string): string[] {
  const folder = folderOf(path);
  return folder === '' ? [] : [folder, ...foldersAbove(folder)];
}

/** The listings of a project that held only these files. */
export function listingsOf(files: string[], closed: string[]): Map<string, Listing> {
  const entryOf = (path: string, kind: FileEntry['kind']): FileEntry => ({ path, kind, name: nameOf(path) });
  const entries = [
    ...Array.from(new Set(files.flatMap(foldersAbove)), (path) => entryOf(path, 'folder')),
    ...files.map((path) => entryOf(path, 'file')),
  ].sort(byKindAndName);
  const listings = new Map<string, Listing>([['', { data: { entries: [], omitted: 0 } }]]);
  for (const [folder, held] of Map.groupBy(entries, ({ path }) => folderOf(path))) {
    if (!closed.includes(folder)) listings.set(folder, { data: { entries: held, omitted: 0 } });
  }
  return listings;
}
