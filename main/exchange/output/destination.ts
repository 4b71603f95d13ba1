import { randomUUID } from 'node:crypto';
import { createWriteStream, mkdirSync, readdirSync, renameSync, rmdirSync } from 'node:fs';
import { mkdir, rm } from 'node:fs/promises';
import path from 'node:path';
import { pipeline } from 'node:stream/promises';
import { Problem } from '../../../shared/problems/problem.ts';
import { syncFolder } from '../../platform/durability.ts';
import { explainWriteError, statIfReachable } from '../../platform/file-errors.ts';
import { isTaken } from '../free-path.ts';
import { pour, type Sink, type Written } from './member.ts';
import { writeZip } from './zip.ts';

const DRAFT_PREFIX = '.benchtop-draft-';

export interface Destination {
  /** Absolute. */
  path: string;
  kind: 'zip' | 'folder';
  overwrite: boolean;
}

/** A hidden name for something half made. */
export function draftIn(folder: string): string {
  return path.join(folder, DRAFT_PREFIX + randomUUID());
}

export function isDraft(name: string): boolean {
  return name.startsWith(DRAFT_PREFIX);
}

export function checkDestination({ path: target, kind, overwrite }: Destination): void {
  if (statIfReachable(target)?.isDirectory()) {
    if (kind === 'folder' && readdirSync(target).length === 0) return;
    throw new Problem('exportOutputIsFolder', { path: target });
  }
  if (isTaken(target) && !(overwrite && kind === 'zip')) {
    throw new Problem('exportOutputTaken', { path: target });
  }
}

/** The export appears whole, or not at all. Returns the size and hash of a ZIP. */
export async function writeExport(
  destination: Destination,
  fill: (sink: Sink) => Promise<void>,
  signal: AbortSignal,
): Promise<Written | null> {
  const folder = path.dirname(destination.path);
  const draft = draftIn(folder);
  try {
    mkdirSync(folder, { recursive: true });
    const zip = destination.kind === 'zip' ? await writeZip(draft, fill, signal) : null;
    if (!zip) await fill(folderSink(draft, signal));
    checkDestination(destination);
    if (!zip && isTaken(destination.path)) rmdirSync(destination.path);
    renameSync(draft, destination.path);
    syncFolder(folder);
    return zip;
  } catch (error) {
    throw signal.aborted ? new Problem('exchangeCancelled') : explainWriteError(error, folder);
  } finally {
    if (isTaken(draft)) await rm(draft, { recursive: true });
  }
}

function folderSink(folder: string, signal: AbortSignal): Sink {
  const addFolder = async (name: string): Promise<void> => {
    await mkdir(path.join(folder, name), { recursive: true });
  };
  return {
    addFolder,
    async add(member) {
      await addFolder(path.dirname(member.name));
      const mode = !Buffer.isBuffer(member.source) && member.source.executable ? 0o777 : 0o666;
      const output = createWriteStream(path.join(folder, member.name), { flags: 'wx', mode, flush: true });
      return pour(member, (chunks) => pipeline(chunks, output, { signal }));
    },
  };
}
