import { writeFileSync } from 'node:fs';
import writeFileAtomic from 'write-file-atomic';

/** The library's own write is cut short in silence on a disk that is nearly full, so Node's fills its temporary file. */
export function replaceFileSync(file: string, content: string | Uint8Array, mode?: number): void {
  writeFileAtomic.sync(file, '', { mode, tmpfileCreated: (draft) => writeFileSync(draft, content) });
}
