import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import path from 'node:path';
import { buffer } from 'node:stream/consumers';
import { Header } from 'tar';
import type { SentFile } from '../../shared/domain/job.ts';
import { Problem } from '../../shared/problems/problem.ts';
import { statIfReachable } from '../platform/file-errors.ts';
import { ObjectStore } from '../provenance/store/objects.ts';
import type { Site } from './follower.ts';
import type { StoredJob } from './job-store.ts';
import type { Bytes } from './remote-shell.ts';

const BLOCK_BYTES = 512;
const RECORD_BYTES = 20 * BLOCK_BYTES;
const CHUNK_BYTES = 2 ** 20;
/** A lost connection costs one load, and what arrived before it stays. */
const LOAD_BYTES = 32 * 2 ** 20;
/** The last entry of an archive. `tar` takes one that was cut between two entries for whole. */
const WHOLE = 'whole';

interface Entry {
  name: string;
  size: number;
  content: Bytes | Buffer[];
}

/** The machine keeps inputs under their hashes, so only what it has never had is sent. */
export async function sendInputs(site: Site, job: StoredJob): Promise<void> {
  const { services, backend, signal } = site;
  const files = new Map(job.plan.files.map((file) => [file.sha256, file]));
  if (files.size === 0) return;
  const lacking = await backend.shell.text(
    `for hash in ${[...files.keys()].join(' ')}; do [ -e inputs/$hash ] || echo $hash; done`,
    signal,
  );
  const root = services.projects.rootOf(job.projectId);
  const objects = new ObjectStore(root);
  const sourceOf = ({ path: file, sha256 }: SentFile): string =>
    job.scratch?.sources[file] ?? (objects.has(sha256) ? objects.pathOf(sha256) : path.join(root, file));
  for (const load of inLoads(lacking.split('\n').flatMap((hash) => files.get(hash) ?? []))) {
    const entries = load.map((file) => ({
      name: file.sha256,
      size: file.size,
      content: verified(sourceOf(file), file),
    }));
    await deliver(
      site,
      entries,
      `find "$landing" -type f -exec sh -c 'chmod 444 "$@" && mv -f "$@" inputs/' sh {} +`,
    );
    job.sentBytes += load.reduce((sum, { size }) => sum + size, 0);
    services.compute.jobs.save(job);
  }
}

export function sendBatchFiles(site: Site, name: string, files: Record<string, string>): Promise<void> {
  const entries = Object.entries(files).map(([file, text]) => entryOf(file, text));
  return deliver(site, entries, `[ -e jobs/${name} ] || mv "$landing" jobs/${name}`);
}

/** Unpacks the entries in the folder `$landing`, and runs `settle` only if all of them arrived. */
async function deliver({ backend, signal }: Site, entries: Entry[], settle: string): Promise<void> {
  const script = `landing=$(mktemp -d jobs/landing.XXXXXX) || exit
    trap 'rm -rf "$landing"' EXIT
    tar -xmof - -C "$landing" && cat >/dev/null && rm "$landing/${WHOLE}" && { ${settle}; }`;
  await buffer(backend.shell.stream(script, signal, archive([...entries, entryOf(WHOLE, '')])));
}

function entryOf(name: string, text: string): Entry {
  const bytes = Buffer.from(text);
  return { name, size: bytes.length, content: [bytes] };
}

async function* archive(entries: Entry[]): Bytes {
  for (const { name, size, content } of entries) {
    const block = Buffer.alloc(BLOCK_BYTES);
    new Header({ path: name, size, type: 'File', mode: 0o600, mtime: new Date() }).encode(block);
    yield block;
    yield* content;
    yield Buffer.alloc((BLOCK_BYTES - (size % BLOCK_BYTES)) % BLOCK_BYTES);
  }
  yield Buffer.alloc(RECORD_BYTES);
}

/** Fails before the archive is whole, unless these are the bytes that were approved. */
async function* verified(source: string, file: SentFile): Bytes {
  const changed = new Problem('jobInputChanged', file);
  if (statIfReachable(source)?.size !== file.size) throw changed;
  if (file.size === 0) return;
  const hash = createHash('sha256');
  for await (const chunk of createReadStream(source, { highWaterMark: CHUNK_BYTES, end: file.size - 1 })) {
    hash.update(chunk);
    yield chunk;
  }
  if (hash.digest('hex') !== file.sha256) throw changed;
}

function inLoads(files: SentFile[]): SentFile[][] {
  const loads: SentFile[][] = [];
  let room = 0;
  for (const file of files) {
    if (file.size >= room) {
      loads.push([]);
      room = LOAD_BYTES;
    }
    loads.at(-1)?.push(file);
    room -= file.size;
  }
  return loads;
}
