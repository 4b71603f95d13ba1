import { accessSync, constants, type Stats } from 'node:fs';
import { open } from 'node:fs/promises';
import { errorCode } from './file-errors.ts';
import { isWindows } from './paths.ts';

const ANY_WRITE = 0o222;
const ANY_EXECUTE = 0o111;
const REFUSALS = new Set<string | undefined>(['EACCES', 'EPERM', 'EROFS', 'EINVAL', 'ENOTSUP', 'ENOSYS']);

/** A file that is marked read-only counts as such for root too. */
export function isWritable(file: string, { mode }: Stats): boolean {
  try {
    accessSync(file, constants.W_OK);
    return (mode & ANY_WRITE) !== 0;
  } catch (error) {
    rethrowUnlessRefused(error);
    return false;
  }
}

export function isExecutable({ mode }: Stats): boolean {
  return !isWindows && (mode & ANY_EXECUTE) !== 0;
}

/** Writes and syncs a new file with the mode of another, and with its group and owner where the disk allows. */
export async function writeLike(file: string, bytes: Uint8Array, model: Stats | undefined): Promise<void> {
  await using handle = await open(file, 'wx', model?.mode);
  await handle.writeFile(bytes);
  if (model && !isWindows) {
    await handle.chown(-1, model.gid).catch(rethrowUnlessRefused);
    await handle.chown(model.uid, -1).catch(rethrowUnlessRefused);
    await handle.chmod(model.mode).catch(rethrowUnlessRefused);
  }
  await handle.sync();
}

function rethrowUnlessRefused(error: unknown): void {
  if (!REFUSALS.has(errorCode(error))) throw error;
}
