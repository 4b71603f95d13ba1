import { existsSync, statSync } from 'node:fs';
import path from 'node:path';
import type { Imported } from '../../shared/domain/exchange.ts';
import { Problem } from '../../shared/problems/problem.ts';
import { explainReadError } from '../platform/file-errors.ts';
import { MANIFEST_NAME } from './archive/manifest.ts';
import { importArchive, type ImportRequest } from './archive/unpack.ts';
import { importOpenScience } from './open-science/import.ts';

/** Imports an archive, or the records of Open Science Desktop in a folder. It runs nothing. */
export async function importFrom(
  source: string,
  stateDir: string,
  request: ImportRequest,
): Promise<Imported> {
  if (!isFolder(source)) return importArchive(source, request);
  const holds = (name: string): boolean => existsSync(path.join(source, name));
  if (!holds('.openscience')) {
    if (holds(MANIFEST_NAME)) throw new Problem('archiveAlreadyUnpacked', { path: source });
    if (holds('ro-crate-metadata.json')) throw new Problem('crateNotImportable', { path: source });
  }
  return importOpenScience(source, stateDir, request.directory);
}

function isFolder(source: string): boolean {
  try {
    const stats = statSync(source);
    // Opening a named pipe would wait for ever.
    if (!stats.isFile() && !stats.isDirectory()) throw new Problem('notAFile', { path: source });
    return stats.isDirectory();
  } catch (error) {
    throw explainReadError(error, source);
  }
}
