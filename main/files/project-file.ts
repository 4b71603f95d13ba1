import { createReadStream, realpathSync, statSync } from 'node:fs';
import path from 'node:path';
import { buffer } from 'node:stream/consumers';
import mime from 'mime/lite';
import { type FileFacts, MAX_FILE_READ_BYTES } from '../../shared/domain/project.ts';
import { Problem } from '../../shared/problems/problem.ts';
import { explainReadError } from '../platform/file-errors.ts';
import { kindOfSource } from './adding.ts';
import { placeInProject } from './places.ts';

/** The real path of something that exists in a project. */
export function resolveInProject(root: string, projectPath: string): string {
  const place = placeInProject(root, projectPath);
  try {
    return realpathSync.native(place);
  } catch (error) {
    throw explainReadError(error, projectPath);
  }
}

export function readableFile(root: string, projectPath: string): string {
  const file = resolveInProject(root, projectPath);
  if (kindOfSource(file, projectPath) !== 'file') throw new Problem('notAFile', { path: projectPath });
  return file;
}

export function fileFacts(root: string, projectPath: string): FileFacts {
  const stats = statSync(resolveInProject(root, projectPath));
  if (!stats.isFile()) throw new Problem('notAFile', { path: projectPath });
  return {
    path: projectPath,
    size: stats.size,
    modifiedAt: stats.mtime.toISOString(),
    stamp: `${stats.ino}-${stats.ctimeMs}`,
  };
}

/** The bytes of `file`, or the first `maxBytes` of them, named and typed after `projectPath`. */
export async function readAsFile(
  file: string,
  projectPath: string,
  maxBytes: number | undefined,
): Promise<File> {
  try {
    const stats = statSync(file);
    // Opening a named pipe would wait for ever.
    if (!stats.isFile()) throw new Problem('notAFile', { path: projectPath });
    if (maxBytes === undefined && stats.size > MAX_FILE_READ_BYTES) {
      throw new Problem('fileTooLarge', { path: projectPath, limit: `${MAX_FILE_READ_BYTES / 2 ** 20} MB` });
    }
    const content = await buffer(createReadStream(file, { end: (maxBytes ?? MAX_FILE_READ_BYTES) - 1 }));
    const type = mime.getType(projectPath) ?? 'application/octet-stream';
    return new File([content], path.basename(projectPath), { type });
  } catch (error) {
    throw explainReadError(error, projectPath);
  }
}
