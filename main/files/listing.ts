import { type Dirent, existsSync, statSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import path from 'node:path';
import {
  byKindAndName,
  type FileEntry,
  type FolderListing,
  MAX_LISTED_ENTRIES,
} from '../../shared/domain/project.ts';
import { Problem } from '../../shared/problems/problem.ts';
import { explainReadError } from '../platform/file-errors.ts';
import { RECORDS_FOLDER } from '../projects/project-folder.ts';
import { isBeingWritten } from './places.ts';
import { resolveInProject } from './project-file.ts';

const HIDDEN_NAMES = new Set([RECORDS_FOLDER, '.git', '.DS_Store', '__pycache__']);

export async function listProjectFolder(
  root: string,
  folder: string,
): Promise<{ entries: FileEntry[]; omitted: number }> {
  const real = resolveInProject(root, folder);
  if (!statSync(real).isDirectory()) throw new Problem('notAFolder', { path: folder });
  const entries = await readEntries(real);
  const shown = entries.filter(({ name }) => !HIDDEN_NAMES.has(name) && !isBeingWritten(real, name));
  return {
    entries: shown
      .slice(0, MAX_LISTED_ENTRIES)
      .map((entry) => ({ ...entry, path: path.posix.join(folder, entry.name) })),
    omitted: Math.max(0, shown.length - MAX_LISTED_ENTRIES),
  };
}

export async function listFolders(folder: string): Promise<FolderListing> {
  const entries = await readEntries(folder);
  const parent = path.dirname(folder);
  return {
    path: folder,
    parent: parent === folder ? null : parent,
    folders: entries
      .filter(({ name, kind }) => kind === 'folder' && !name.startsWith('.'))
      .slice(0, MAX_LISTED_ENTRIES)
      .map(({ name }) => ({ name, path: path.join(folder, name) })),
  };
}

async function readEntries(folder: string): Promise<Omit<FileEntry, 'path'>[]> {
  try {
    const entries = await readdir(folder, { withFileTypes: true });
    return entries.map((entry) => ({ name: entry.name, kind: kindOf(entry) })).sort(byKindAndName);
  } catch (error) {
    throw explainReadError(error, folder);
  }
}

function kindOf(entry: Dirent): FileEntry['kind'] {
  const file = path.join(entry.parentPath, entry.name);
  const target = entry.isSymbolicLink() && existsSync(file) ? statSync(file) : entry;
  return target.isDirectory() ? 'folder' : 'file';
}
