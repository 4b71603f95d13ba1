import { createReadStream, statSync } from 'node:fs';
import path from 'node:path';
import { Readable } from 'node:stream';
import { newId } from '../../shared/domain/common.ts';
import { Problem } from '../../shared/problems/problem.ts';
import { statIfReachable } from '../platform/file-errors.ts';

/** Only what this process exported can be downloaded, so the route is no way to read the host's disk. */
const offered = new Map<string, string>();

export function offerDownload(file: string): string {
  const id = newId('exp');
  offered.set(id, file);
  return id;
}

export function download(id: string): Response {
  const file = offered.get(id);
  if (!file || !statIfReachable(file)?.isFile()) throw new Problem('downloadUnknown');
  return attachment(file, 'application/zip');
}

/** Streams a file of any size. One that is growing is sent as far as it went when it was asked for. */
export function attachment(file: string, type: string): Response {
  const { size } = statSync(file);
  const body = size === 0 ? null : Readable.toWeb(createReadStream(file, { end: size - 1 }));
  const name = encodeURIComponent(path.basename(file)).replaceAll("'", '%27');
  return new Response(body, {
    headers: {
      'content-type': type,
      'content-length': String(size),
      'content-disposition': `attachment; filename*=UTF-8''${name}`,
      'cache-control': 'no-store',
    },
  });
}
