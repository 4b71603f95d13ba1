import { closeSync, fsyncSync, openSync } from 'node:fs';
import { errorCode } from './file-errors.ts';
import { isWindows } from './paths.ts';

/** Makes a new name in a folder survive a power cut. Windows and some network disks have no such call. */
export function syncFolder(folder: string): void {
  if (isWindows) return;
  const descriptor = openSync(folder, 'r');
  try {
    fsyncSync(descriptor);
  } catch (error) {
    if (errorCode(error) !== 'EINVAL' && errorCode(error) !== 'ENOTSUP') throw error;
  } finally {
    closeSync(descriptor);
  }
}
