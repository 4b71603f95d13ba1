import { lstatSync } from 'node:fs';
import path from 'node:path';
import { ifReachable } from '../platform/file-errors.ts';

/** A broken link takes a name too. */
export function isTaken(file: string): boolean {
  return ifReachable(() => lstatSync(file)) !== undefined;
}

/** `stem`, or else `stem 2`, `stem 3` and so on. */
export function freePath(folder: string, stem: string, extension = ''): string {
  for (let attempt = 1; ; attempt += 1) {
    const candidate = path.join(folder, `${stem}${attempt > 1 ? ` ${attempt}` : ''}${extension}`);
    if (!isTaken(candidate)) return candidate;
  }
}
