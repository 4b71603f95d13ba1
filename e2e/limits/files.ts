import { type Files, scratchFolder, type Sparse, writeFiles } from '../support/scratch.ts';
import { times } from './trial.ts';

/** A file of that size that takes no room on the disk. */
export function sparse(size: number, start: string | Uint8Array = ''): Sparse {
  return { size, start };
}

export function emptyFiles(count: number, folder = '.'): Files {
  return Object.fromEntries(times(count, (at) => [`${folder}/${at}`, '']));
}

export function folderWith(files: Files): string {
  return writeFiles(scratchFolder(), files);
}
