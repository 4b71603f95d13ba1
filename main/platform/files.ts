import { statfsSync } from 'node:fs';
import { chmod, link, readdir, rm, symlink } from 'node:fs/promises';
import path from 'node:path';
import { errorCode } from './file-errors.ts';
import { isWindows } from './paths.ts';

const LITTLE_SPACE = 2 ** 20;

/** False too where the disk does not say. */
export function isDiskFull(folder: string): boolean {
  try {
    const { blocks, bavail, bsize } = statfsSync(folder);
    return blocks > 0 && bavail * bsize < LITTLE_SPACE;
  } catch {
    return false;
  }
}

/** Removes a folder of ours, even if a program has left write-protected folders in it. */
export async function removeTree(folder: string): Promise<void> {
  try {
    await rm(folder, { recursive: true, force: true, maxRetries: 3 });
  } catch (error) {
    if (errorCode(error) !== 'EACCES') throw error;
    await unlock(folder);
    await rm(folder, { recursive: true, force: true });
  }
}

async function unlock(folder: string): Promise<void> {
  await chmod(folder, 0o700);
  for (const entry of await readdir(folder, { withFileTypes: true })) {
    if (entry.isDirectory()) await unlock(path.join(folder, entry.name));
  }
}

/** Windows lets only some users make a symbolic link, but anyone a junction or a hard link. */
export async function linkTo(target: string, file: string, kind: 'file' | 'folder'): Promise<void> {
  await (isWindows && kind === 'file' ? link(target, file) : symlink(target, file, 'junction'));
}
