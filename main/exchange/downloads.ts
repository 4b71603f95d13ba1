import { createReadStream } from 'node:fs';
import path from 'node:path';
import { Readable } from 'node:stream';
import { newId } from '../../shared/domain/common.ts';
import { Problem } from '../../shared/problems/problem.ts';
import { statIfReachable } from '../provenance/store/project-files.ts';

/** Only what this process exported can be downloaded, so the route is no way to read the host's disk. */
const offered = new Map<string, string>();

export function offerDownload(file: string): string {
  const id = newId('exp');
  offered.set(id, file);
  return id;
}

export function download(id: string): Response {
  const file = offered.get(id);
  const stats = file === undefined ? undefined : statIfReachable(file);
  if (!file || !stats?.isFile()) throw new Problem('downloadUnknown');
  const name = encodeURIComponent(path.basename(file)).replaceAll("'", '%27');
  return new Response(Readable.toWeb(createReadStream(file)), {
    headers: {
      'content-type': 'application/zip',
      'content-length': String(stats.size),
      'content-disposition': `attachment; filename*=UTF-8''${name}`,
      'cache-control': 'no-store',
    },
  });
}
