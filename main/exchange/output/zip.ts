import { createHash } from 'node:crypto';
import { closeSync, createWriteStream, openSync, readSync } from 'node:fs';
import { PassThrough } from 'node:stream';
import { finished, pipeline } from 'node:stream/promises';
import { ZipFile } from 'yazl';
import { ifReachable } from '../../platform/file-errors.ts';
import { type Member, pour, type Sink, sizeOf, type Written } from './member.ts';

/** A ZIP's comment is its last bytes, so an export can be told from data at a glance. */
const COMMENT = 'Exported by Benchtop';
const FASTEST_DEFLATE = 1;
const COMPRESSED = /\.(png|jpe?g|gif|webp|mp[34]|zip|gz|bz2|xz|zst|bam|cram|parquet|npz|docx|xlsx|pptx)$/i;

export function isExportedZip(file: string, size: number): boolean {
  const descriptor = size < COMMENT.length ? undefined : ifReachable(() => openSync(file, 'r'));
  if (descriptor === undefined) return false;
  try {
    const end = Buffer.alloc(COMMENT.length);
    readSync(descriptor, end, 0, end.length, size - end.length);
    return end.toString() === COMMENT;
  } finally {
    closeSync(descriptor);
  }
}

/** Streams a new ZIP to disk, with ZIP64 wherever a size or a count needs it. */
export async function writeZip(
  file: string,
  fill: (sink: Sink) => Promise<void>,
  cancelled: AbortSignal,
): Promise<Written> {
  const zip = new SteadyZip();
  const failure = new AbortController();
  const signal = AbortSignal.any([cancelled, failure.signal]);
  const fail = (error: unknown): void => failure.abort(error);
  zip.on('error', fail);

  const hash = createHash('sha256');
  const output = createWriteStream(file, { flags: 'wx', flush: true });
  const saving = pipeline(zip.outputStream, output, { signal }).catch(fail);
  zip.outputStream.on('data', (chunk: Buffer) => hash.update(chunk));

  const sink: Sink = {
    add: (member) => zip.add(member, signal),
    addFolder: async (name) => zip.addEmptyDirectory(name),
  };
  await fill(sink).then(() => zip.finish(), fail);
  await saving;
  signal.throwIfAborted();
  return { size: output.bytesWritten, sha256: hash.digest('hex') };
}

/**
 * yazl searches all its entries before each new one, and keeps every entry's stream, which for 100,000 files takes
 * many minutes and a gigabyte. So finished entries are held aside until the end, and streams are only lent to it.
 */
class SteadyZip extends ZipFile {
  declare entries: { utf8FileName: Buffer }[];
  readonly #finished: SteadyZip['entries'] = [];
  readonly #bodies: PassThrough[] = [];
  readonly #lendBody = (receive: (error: null, body: NodeJS.ReadableStream) => void): void =>
    receive(null, this.#bodies.shift() as PassThrough);

  async add(member: Member, signal: AbortSignal): Promise<Written> {
    const { name, source } = member;
    const { modifiedAt = new Date(), executable = false } = Buffer.isBuffer(source) ? {} : source;
    const options = {
      size: sizeOf(source),
      mtime: modifiedAt,
      mode: executable ? 0o100755 : 0o100644,
      compressionLevel: COMPRESSED.test(name) ? 0 : FASTEST_DEFLATE,
    };
    const body = new PassThrough();
    this.#bodies.push(body);
    this.addReadStreamLazy(name, options, this.#lendBody);
    const written = await pour(member, async (chunks) => {
      await Promise.all([pipeline(chunks, body, { signal }), finished(body, { signal, cleanup: true })]);
    });
    // This entry's bytes have been taken, so all those before it are written.
    for (const entry of this.entries.splice(0, this.entries.length - 1)) {
      // The name was cut from Node's shared pool, and would keep a whole block of it alive.
      entry.utf8FileName = Buffer.from(Uint8Array.from(entry.utf8FileName).buffer);
      this.#finished.push(entry);
    }
    return written;
  }

  finish(): void {
    this.entries = [...this.#finished, ...this.entries];
    this.end({ comment: COMMENT, forceZip64Format: false });
  }
}
