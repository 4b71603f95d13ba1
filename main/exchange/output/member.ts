import { createHash } from 'node:crypto';
import { createReadStream, statSync } from 'node:fs';
import { Problem } from '../../../shared/problems/problem.ts';
import { explainReadError } from '../../platform/file-errors.ts';

export interface FileSource {
  file: string;
  /** Only this much is read. */
  size: number;
  /** What to call it in a message. */
  label: string;
  /** Of a stored version, which must still match it. */
  sha256?: string;
  /** Of one of the project's own files, which must not change while it is read. */
  modifiedAt?: Date;
  executable?: boolean;
}

/** One file of an export. */
export interface Member {
  name: string;
  source: FileSource | Buffer;
}

export interface Written {
  size: number;
  sha256: string;
}

/** A ZIP or a folder that is being written. Add one thing at a time, and the empty folders first. */
export interface Sink {
  add(member: Member): Promise<Written>;
  addFolder(name: string): Promise<void>;
}

export function sizeOf(source: Member['source']): number {
  return Buffer.isBuffer(source) ? source.length : source.size;
}

export function jsonBytes(value: unknown): Buffer {
  return Buffer.from(`${JSON.stringify(value, null, 2)}\n`);
}

/** Hands a member's bytes to `write`, and fails before their end if they are not the ones that were planned. */
export async function pour(
  { source }: Member,
  write: (chunks: AsyncIterable<Buffer>) => Promise<void>,
): Promise<Written> {
  const hash = createHash('sha256');
  const written = { size: 0, sha256: '' };
  async function* measured(): AsyncGenerator<Buffer> {
    for await (const chunk of Buffer.isBuffer(source) ? [source] : chunksOf(source)) {
      hash.update(chunk);
      written.size += chunk.length;
      yield chunk;
    }
    written.sha256 = hash.digest('hex');
    if (!Buffer.isBuffer(source)) checkUnchanged(source, written);
  }
  await write(measured());
  return written;
}

async function* chunksOf({ file, size, label }: FileSource): AsyncGenerator<Buffer> {
  try {
    if (size > 0) yield* createReadStream(file, { end: size - 1 });
  } catch (error) {
    throw explainReadError(error, label);
  }
}

function checkUnchanged({ file, size, label, sha256, modifiedAt }: FileSource, written: Written): void {
  const touched = modifiedAt && statSync(file).mtime.getTime() !== modifiedAt.getTime();
  if (touched || written.size !== size) throw new Problem('changedDuringExport', { path: label });
  if (sha256 && sha256 !== written.sha256) throw new Problem('objectDamaged', { path: label, sha256 });
}
