import { writeFileSync } from 'node:fs';
import writeFileAtomic from 'write-file-atomic';

interface Options {
  mode?: number;
  fsync?: boolean;
}

// The library writes once and ignores how much was taken, so a disk that is nearly full would put a stump in the
// file's place. Node's own call goes on until all is written or refused, so it fills the library's temporary file.

/** Replaces a file in one step, so that a crash or a full disk leaves the old content or the new. */
export function replaceFileSync(file: string, content: string | Uint8Array, options: Options = {}): void {
  writeFileAtomic.sync(file, '', { ...options, tmpfileCreated: (draft) => writeFileSync(draft, content) });
}

/** Does not hold up the thread while the file is synced. */
export function replaceFile(
  file: string,
  content: string | Uint8Array,
  options: Options = {},
): Promise<void> {
  return writeFileAtomic(file, '', { ...options, tmpfileCreated: (draft) => writeFileSync(draft, content) });
}
