import { createHash } from 'node:crypto';
import { createWriteStream, mkdirSync, utimesSync } from 'node:fs';
import path from 'node:path';
import { pipeline } from 'node:stream/promises';
import type { Imported } from '../../../shared/domain/exchange.ts';
import { Problem, type ProblemReport } from '../../../shared/problems/problem.ts';
import { shownSize } from '../../cli/actions/project-records.ts';
import { errorCode, explainWriteError } from '../../platform/file-errors.ts';
import { prepareProject, RECORDS_FOLDER } from '../../projects/project-folder.ts';
import { readPolicy } from '../../provenance/store/policy.ts';
import { verifyRecords } from '../../provenance/verify.ts';
import { freePath } from '../free-path.ts';
import { readLedger } from '../ledgers.ts';
import { noteOn } from '../listing.ts';
import { plainName } from '../names.ts';
import { hashInName, type Manifest } from './manifest.ts';
import { type OpenArchive, openArchive } from './reader.ts';
import { spareBytes, Staging } from './staging.ts';

/** Data seldom shrinks to a hundredth, and a bomb shrinks to a thousandth. Below the first size neither matters. */
const HARMLESS_BYTES = 2 ** 30;
const MAX_EXPANSION = 100;
const BLOCK_BYTES = 4096;
const MAX_DAMAGE_NAMED = 20;
/** Left out of every archive, or named in a note of their own. */
const UNREMARKABLE_REASONS = new Set(['tool', 'earlierExport', 'tooLarge']);

export interface ImportRequest {
  /** What messages call the archive. Its path by default. */
  label?: string;
  /** Absolute. By default, a new folder in `parent`. */
  directory: string | undefined;
  parent: string;
  allowExpansion: boolean;
  signal?: AbortSignal;
}

export async function importArchive(file: string, request: ImportRequest): Promise<Imported> {
  using archive = await openArchive(file, request.label ?? file);
  const { manifest, files, zip } = archive;
  const expanded = files.reduce((total, { size }) => total + size, 0);
  if (!request.allowExpansion && expanded > Math.max(HARMLESS_BYTES, MAX_EXPANSION * zip.fileSize)) {
    throw new Problem('archiveExpandsTooFar', {
      size: shownSize(zip.fileSize),
      expanded: shownSize(expanded),
    });
  }
  const target = request.directory ?? freePath(request.parent, plainName(manifest.name));
  try {
    using staging = new Staging(target);
    const needed = expanded + (files.length + manifest.folders.length) * BLOCK_BYTES;
    const free = spareBytes(staging.path);
    if (needed > free) {
      throw new Problem('archiveNeedsSpace', {
        path: target,
        needed: shownSize(needed),
        free: shownSize(free),
      });
    }
    prepareProject(staging.path);
    for (const folder of manifest.folders) mkdirSync(path.join(staging.path, folder), { recursive: true });
    for (const listed of files) await extract(archive, listed, staging.path, request.signal);
    const found = await inspect(staging.path, manifest);
    request.signal?.throwIfAborted();
    staging.commit();
    return { source: 'archive', path: target, ...found };
  } catch (error) {
    throw request.signal?.aborted ? new Problem('exchangeCancelled') : explainWriteError(error, target);
  }
}

/** The library stops an entry as soon as it outgrows its stated size. */
async function extract(
  { zip }: OpenArchive,
  { path: name, entry, sha256, executable, modifiedAt }: OpenArchive['files'][number],
  folder: string,
  signal: AbortSignal | undefined,
): Promise<void> {
  const file = path.join(folder, name);
  const hash = createHash('sha256');
  async function* hashed(): AsyncGenerator<Buffer> {
    try {
      for await (const chunk of await zip.openReadStreamPromise(entry)) {
        hash.update(chunk);
        yield chunk;
      }
    } catch {
      throw new Problem('archiveFileChanged', { name });
    }
  }
  try {
    mkdirSync(path.dirname(file), { recursive: true });
    await pipeline(hashed, createWriteStream(file, { flags: 'wx', mode: executable ? 0o777 : 0o666 }), {
      signal,
    });
  } catch (error) {
    if (errorCode(error) === 'EEXIST') throw new Problem('archiveNameTwice', { name });
    throw errorCode(error) === 'ENAMETOOLONG' ? new Problem('archiveNameIllegal', { name }) : error;
  }
  if (hash.digest('hex') !== sha256) throw new Problem('archiveFileChanged', { name });
  // `make` goes by dates.
  if (modifiedAt) utimesSync(file, new Date(), new Date(modifiedAt));
}

/** Reads the records as any command would, so that ones in a newer format are refused before they appear. */
async function inspect(root: string, manifest: Manifest): Promise<Omit<Imported, 'source' | 'path'>> {
  readPolicy(root);
  const { ok, problems } = await verifyRecords(root);
  const runs = readLedger(root).records.flatMap(({ record }) => (record.type === 'run' ? record.run : []));
  const logs = new Set(runs.map(({ log }) => log));
  const names = manifest.files.map((listed) => listed.path);
  const records = names.filter((name) => name.startsWith(`${RECORDS_FOLDER}/`));
  return {
    files: names.length - records.length,
    runs: new Set(runs.map(({ id }) => id)).size,
    versions: records.flatMap((name) => hashInName(name) ?? []).filter((sha256) => !logs.has(sha256)).length,
    conversations: records.filter((name) => name.endsWith('/session.json')).length,
    intact: ok,
    notes: [...problems.slice(0, MAX_DAMAGE_NAMED), ...notesOn(manifest)],
  };
}

function notesOn({ subjects, withheld, tooLarge }: Manifest): ProblemReport[] {
  const count = Object.entries(withheld)
    .filter(([reason]) => !UNREMARKABLE_REASONS.has(reason))
    .reduce((total, [, items]) => total + items, 0);
  const large = tooLarge.map((listed) => `${listed.path} (${shownSize(listed.size)})`);
  return [
    ...noteOn('archiveIsExcerpt', subjects),
    ...noteOn('senderWithheldLarge', large),
    ...(count > 0 ? [new Problem('senderWithheld', { count }).report] : []),
  ];
}
