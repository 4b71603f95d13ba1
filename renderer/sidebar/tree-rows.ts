import type { FileEntry } from '../../shared/domain/project.ts';
import { folderOf } from '../files/file-target.ts';

export interface Listing {
  data?: { entries: FileEntry[]; omitted: number };
  error?: unknown;
}

export type TreeRow = { key: string; depth: number } & (
  | { type: 'entry'; entry: FileEntry; open: boolean }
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
    const open = entry.kind === 'folder' && listings.has(entry.path);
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
