import { isUtf8 } from 'node:buffer';
import { hash } from 'node:crypto';
import { createReadStream, mkdirSync, readFileSync, renameSync, type Stats, statSync } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import path from 'node:path';
import {
  type EditedText,
  type FileOnDisk,
  MAX_EDITED_BYTES,
  type TextForm,
  textTooLarge,
} from '../../shared/domain/editing.ts';
import { Problem } from '../../shared/problems/problem.ts';
import { syncFolder } from '../platform/durability.ts';
import { explainReadError, isMissing } from '../platform/file-errors.ts';
import { isWritable, writeLike } from '../platform/permissions.ts';
import type { HostRecorder } from '../runs/host-recorder.ts';
import {
  discardDraft,
  draftBeside,
  explainChangeError,
  isInRecords,
  placeInProject,
  writablePlace,
} from './places.ts';
import { formOf, plainText, storedText } from './text-form.ts';

const SNIFFED_BYTES = 8000;

interface Stored {
  stats: Stats;
  /** Undefined for a file that is too large to edit. */
  bytes: Buffer | undefined;
}

export async function readText(root: string, projectPath: string): Promise<FileOnDisk> {
  const file = placeInProject(root, projectPath);
  const stored = readStored(file, projectPath);
  if (!stored) return { state: 'missing' };
  const { stats, bytes } = stored;
  const start = bytes ?? (await buffer(createReadStream(file, { end: SNIFFED_BYTES })));
  if (start.includes(0)) return { state: 'binary', size: stats.size };
  if (!bytes) return { state: 'large', size: stats.size };
  const text = bytes.toString();
  return {
    state: 'text',
    text: plainText(text),
    sha256: hash('sha256', bytes),
    form: formOf(text),
    locked: lockOf(root, file, projectPath, stored)?.report ?? null,
  };
}

/** Replaces a file in one step, and enters a version before and after. A link stays, and its target changes. */
export async function saveText(
  root: string,
  { path: projectPath, text, base, form }: EditedText & { path: string; form?: TextForm },
  recorder: Pick<HostRecorder, 'recordFiles'>,
): Promise<{ sha256: string }> {
  const file = writablePlace(root, projectPath);
  const before = readStored(file, projectPath);
  const bytes = Buffer.from(storedText(text, before?.bytes?.toString() ?? '', before ? undefined : form));
  const saved = { sha256: hash('sha256', bytes) };
  if (before?.bytes?.equals(bytes)) return saved;
  if (bytes.length > MAX_EDITED_BYTES) throw textTooLarge(projectPath);
  refuseChanged(before, base, projectPath);
  const lock = before && lockOf(root, file, projectPath, before);
  if (lock) throw lock;

  await recorder.recordFiles(root, [file], 'outside');
  const draft = draftBeside(file);
  try {
    mkdirSync(path.dirname(file), { recursive: true });
    await writeLike(draft, bytes, before?.stats);
    // Again, with no wait before the rename: recording and syncing take long enough for another program to write.
    const present = readStored(file, projectPath);
    // A save that is sent again after a lost connection may be overtaken by its first sending.
    if (!present?.bytes?.equals(bytes)) refuseChanged(present, base, projectPath);
    renameSync(draft, file);
    syncFolder(path.dirname(file));
  } catch (error) {
    await discardDraft(draft);
    throw explainChangeError(error, projectPath);
  }
  await recorder.recordFiles(root, [file], 'save');
  return saved;
}

function readStored(file: string, projectPath: string): Stored | undefined {
  try {
    const stats = statSync(file);
    if (!stats.isFile()) throw new Problem('notAFile', { path: projectPath });
    return { stats, bytes: stats.size > MAX_EDITED_BYTES ? undefined : readFileSync(file) };
  } catch (error) {
    if (isMissing(error)) return undefined;
    throw explainReadError(error, projectPath);
  }
}

function refuseChanged(stored: Stored | undefined, base: string | null, projectPath: string): void {
  const present = stored ? stored.bytes && hash('sha256', stored.bytes) : null;
  if (present !== base) throw new Problem('changedOutside', { path: projectPath });
}

function lockOf(
  root: string,
  file: string,
  projectPath: string,
  { stats, bytes }: Stored,
): Problem | undefined {
  const named = { path: projectPath };
  if (isInRecords(root, file)) return new Problem('recordsProtected', named);
  if (bytes && (!isUtf8(bytes) || bytes.includes(0))) return new Problem('fileNotUtf8', named);
  return isWritable(file, stats) ? undefined : new Problem('fileReadOnly', named);
}
