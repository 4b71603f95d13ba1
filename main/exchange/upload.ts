import { createWriteStream, mkdirSync, rmSync } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { z } from 'zod';
import { ImportOptions, type ImportResult } from '../../shared/api/exchange.ts';
import { Problem } from '../../shared/problems/problem.ts';
import { describeIssues } from '../../shared/validation.ts';
import { shownSize } from '../cli/actions/project-records.ts';
import type { Services } from '../host/services.ts';
import { explainWriteError } from '../platform/file-errors.ts';
import { spareBytes } from './archive/staging.ts';
import { importAndOpen } from './handlers.ts';
import { draftIn } from './output/destination.ts';

const Query = ImportOptions.extend({ allowExpansion: z.stringbool().default(false) });

/** Imports the archive that is a request's body. A ZIP is read from its end, so it goes to disk first. */
export async function importUpload(services: Services, request: Request): Promise<ImportResult> {
  const query = Query.safeParse(Object.fromEntries(new URL(request.url).searchParams));
  if (!query.success) throw new Problem('invalidInput', { detail: describeIssues(query.error.issues) });
  const { workspace } = services;
  const { signal } = request;
  const file = draftIn(workspace);
  try {
    mkdirSync(workspace, { recursive: true });
    await pipeline(fitting(request, workspace), createWriteStream(file, { flags: 'wx', mode: 0o600 }), {
      signal,
    });
    return await importAndOpen(services, file, { ...query.data, label: 'The file', signal });
  } catch (error) {
    throw signal.aborted ? new Problem('exchangeCancelled') : explainWriteError(error, workspace);
  } finally {
    rmSync(file, { force: true });
  }
}

async function* fitting({ body, headers }: Request, folder: string): AsyncGenerator<Uint8Array> {
  const free = spareBytes(folder);
  const refuseBeyond = (size: number): void => {
    if (size <= free) return;
    throw new Problem('archiveNeedsSpace', { path: folder, needed: shownSize(size), free: shownSize(free) });
  };
  refuseBeyond(Number(headers.get('content-length')));
  let received = 0;
  for await (const chunk of body ?? []) {
    refuseBeyond((received += chunk.length));
    yield chunk;
  }
}
