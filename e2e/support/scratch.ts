import { mkdirSync, mkdtempSync, realpathSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import pino from 'pino';
import { onTestFinished } from 'vitest';

/** An empty folder that is removed with the test. */
export function scratchFolder(): string {
  const folder = realpathSync(mkdtempSync(path.join(tmpdir(), 'benchtop-unit-')));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** A file that is zeros after its start, and so takes no room on the disk. */
export interface Sparse {
  start: string | Uint8Array;
  size: number;
}

export type Files = Record<string, string | Uint8Array | Sparse>;

/** Makes folders as they are needed. Returns `folder`. */
export function writeFiles(folder: string, files: Files): string {
  for (const [name, content] of Object.entries(files)) {
    const file = path.join(folder, name);
    const isSparse = typeof content === 'object' && 'size' in content;
    mkdirSync(path.dirname(file), { recursive: true });
    writeFileSync(file, isSparse ? content.start : content);
    if (isSparse) truncateSync(file, content.size);
  }
  return folder;
}

export const silentLogger = pino({ enabled: false });
