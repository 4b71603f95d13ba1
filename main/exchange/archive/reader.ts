import path from 'node:path';
import { buffer } from 'node:stream/consumers';
import { type Entry, openPromise, type ZipFile } from 'yauzl';
import { messageOf, Problem } from '../../../shared/problems/problem.ts';
import { explainReadError } from '../../platform/file-errors.ts';
import { escapeFault, NameClaims, nameFault } from '../names.ts';
import {
  hashInName,
  isTravellingRecord,
  type ListedFile,
  type Manifest,
  MANIFEST_NAME,
  MAX_ENTRIES,
  MAX_MANIFEST_BYTES,
  parseManifest,
  PROJECT_FOLDER,
} from './manifest.ts';

/** Zipping it again adds an entry for each folder and, on macOS, a second one for each file. */
const MAX_ZIP_ENTRIES = 3 * MAX_ENTRIES;
const SYSTEM_LITTER = /(^|\/)(__MACOSX\/|(\.DS_Store|Thumbs\.db|desktop\.ini|\._[^/]*)$)/i;
const FILE_TYPE_MASK = 0o170000;
const HARMLESS_FILE_TYPES = new Set([0, 0o100000, 0o040000]);

/** An archive whose list of contents has passed every check that needs none of its files' bytes. */
export interface OpenArchive extends Disposable {
  zip: ZipFile;
  manifest: Manifest;
  files: (ListedFile & { entry: Entry })[];
}

/** `label` is what messages call the file. */
export async function openArchive(file: string, label: string): Promise<OpenArchive> {
  using cleanUp = new DisposableStack();
  try {
    // The library would mend backslashes, and read names that macOS wrote as if they were DOS's.
    const zip = await openPromise(file, { autoClose: false, decodeStrings: false });
    cleanUp.defer(() => zip.close());
    const entries = await listEntries(zip);
    const top = findTop(entries, label);
    const manifest = await readManifest(zip, take(entries, top + MANIFEST_NAME), label);
    checkNames(manifest);
    const files = manifest.files.map((listed) => {
      const entry = take(entries, top + PROJECT_FOLDER + listed.path);
      if (
        entry.uncompressedSize !== listed.size ||
        (hashInName(listed.path) ?? listed.sha256) !== listed.sha256
      ) {
        throw new Problem('archiveFileChanged', { name: listed.path });
      }
      return { ...listed, entry };
    });
    const unlisted = entries.keys().find((name) => !SYSTEM_LITTER.test(name));
    if (unlisted !== undefined) throw new Problem('archiveFileUnlisted', { name: unlisted });
    const owner = cleanUp.move();
    return { zip, manifest, files, [Symbol.dispose]: () => owner.dispose() };
  } catch (error) {
    const explained = explainReadError(error, label);
    if (explained instanceof Problem) throw explained;
    throw new Problem('archiveUnreadable', { path: label, detail: messageOf(error).split('. ')[0] ?? '' });
  }
}

/** The ZIP's files by name, in Unicode's composed spelling, which macOS may have changed. */
async function listEntries(zip: ZipFile): Promise<Map<string, Entry>> {
  if (zip.entryCount > MAX_ZIP_ENTRIES) {
    throw new Problem('archiveTooManyFiles', { count: zip.entryCount, limit: MAX_ZIP_ENTRIES });
  }
  const entries = new Map<string, Entry>();
  let packedBytes = 0;
  for await (const entry of zip.eachEntry()) {
    const name = entry.fileNameRaw.toString().normalize('NFC');
    const fault = escapeFault(name.replace(/\/$/, ''));
    if (fault) throw new Problem(fault, { name });
    if (!HARMLESS_FILE_TYPES.has((entry.externalFileAttributes >>> 16) & FILE_TYPE_MASK)) {
      throw new Problem('archiveHoldsLink', { name });
    }
    if (name.endsWith('/')) continue;
    if (entries.has(name)) throw new Problem('archiveNameTwice', { name });
    if (!entry.canDecodeFileData()) throw new Problem('archiveEncrypted', { name });
    packedBytes += entry.compressedSize;
    if (packedBytes > zip.fileSize) throw new Error('its entries overlap');
    entries.set(name, entry);
  }
  return entries;
}

/** The folder that holds the manifest, with its slash. Zipping an unpacked archive again adds one. */
function findTop(entries: Map<string, Entry>, label: string): string {
  const named = (wanted: string): string[] =>
    [...entries.keys()].filter((name) => path.posix.basename(name) === wanted && !SYSTEM_LITTER.test(name));
  const depthOf = (name: string): number => name.split('/').length;
  const [first] = [...named(MANIFEST_NAME), ...named('ro-crate-metadata.json')].sort(
    (a, b) => depthOf(a) - depthOf(b),
  );
  if (first?.endsWith(MANIFEST_NAME)) return first.slice(0, -MANIFEST_NAME.length);
  throw new Problem(first ? 'crateNotImportable' : 'notAnArchive', { path: label });
}

function take(entries: Map<string, Entry>, name: string): Entry {
  const entry = entries.get(name.normalize('NFC'));
  if (!entry) throw new Problem('archiveFileMissing', { name });
  entries.delete(name.normalize('NFC'));
  return entry;
}

async function readManifest(zip: ZipFile, entry: Entry, label: string): Promise<Manifest> {
  if (entry.uncompressedSize > MAX_MANIFEST_BYTES) {
    throw new Problem('manifestDamaged', { detail: `it is larger than ${MAX_MANIFEST_BYTES / 2 ** 20} MB` });
  }
  return parseManifest(label, await buffer(await zip.openReadStreamPromise(entry)));
}

function checkNames({ files, folders }: Manifest): void {
  const claims = new NameClaims();
  const check = (name: string, kind: 'file' | 'folder'): void => {
    const isRecord = kind === 'file' && isTravellingRecord(name);
    const fault = nameFault(isRecord ? path.posix.basename(name) : name);
    if (fault) throw new Problem(fault, { name });
    if (!claims.claim(name, kind)) throw new Problem('archiveNameTwice', { name });
  };
  for (const file of files) check(file.path, 'file');
  for (const folder of folders) check(folder, 'folder');
  const head = claims.findRepository();
  if (head !== undefined) throw new Problem('archiveNameReserved', { name: head.replace(/head$/, 'HEAD') });
}
