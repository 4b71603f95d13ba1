import { mkdirSync, readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { Problem } from '../../shared/problems/problem.ts';
import { explainReadError, explainWriteError } from '../platform/file-errors.ts';
import { replaceFileSync } from '../platform/replace-file.ts';

const MAX_BYTES = 2 ** 20;

/** A small file that people may edit by hand. Undefined if there is none. */
export function readText(file: string): string | undefined {
  try {
    const stats = statSync(file, { throwIfNoEntry: false });
    if (!stats) return undefined;
    if (!stats.isFile()) throw new Problem('notAFile', { path: file });
    if (stats.size > MAX_BYTES) throw new Problem('fileTooLarge', { path: file, limit: '1 MB' });
    return new TextDecoder().decode(readFileSync(file));
  } catch (error) {
    throw explainReadError(error, file);
  }
}

/** Replaces the file in one step, so that a crash leaves the old content or the new. */
export function writeText(file: string, text: string, options: { mode?: number } = {}): void {
  try {
    mkdirSync(path.dirname(file), { recursive: true });
    replaceFileSync(file, text, options);
  } catch (error) {
    throw explainWriteError(error, path.dirname(file));
  }
}
