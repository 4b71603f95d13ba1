import path from 'node:path';
import type { Actor } from '../../shared/domain/run.ts';
import type { StaleResult, Trace } from '../../shared/domain/trace.ts';
import { Problem } from '../../shared/problems/problem.ts';
import { ancestry, Graph, reasonsFor } from './graph.ts';
import { recordedPath } from './recorded-path.ts';
import { statIfReachable } from './store/project-files.ts';
import type { ProjectRecords } from './store/project-records.ts';
import type { Sighting } from './store/record-index.ts';

export async function traceFile(records: ProjectRecords, typed: string): Promise<Trace> {
  const file = knownFile(records, typed);
  const { sha256, state, step } = await new Graph(records).standingOf(file);
  const upstream = step ? ancestry(step).flatMap(({ links }) => links.map(({ input }) => input.path)) : [];
  return {
    path: file,
    sha256,
    state,
    run: step ? { ...step.run, session: step.run.actor?.session ?? null } : null,
    inputs: step?.links.map(({ input, changed }) => ({ ...input, changed })) ?? [],
    upstream: [...new Set(upstream)],
    writtenBy: authorOf(records, file, sha256),
    because: step && state === 'stale' ? reasonsFor(step) : [],
  };
}

/** The results that are out of date. One that was deleted or edited by hand is no longer a result. */
export async function staleResults(records: ProjectRecords): Promise<StaleResult[]> {
  const graph = new Graph(records);
  const stale: StaleResult[] = [];
  const sql = "SELECT DISTINCT path FROM sightings WHERE source = 'run' ORDER BY path";
  for (const { path: file } of records.index.all<Sighting>(sql)) {
    if (!records.files.stat(file)) continue;
    const { state, step } = await graph.standingOf(file);
    if (step && state === 'stale') stale.push({ path: file, because: reasonsFor(step) });
  }
  return stale;
}

/** The recorded path of a file that exists, or once did. */
export function knownFile(records: ProjectRecords, typed: string): string {
  const file = recordedPath(records.root, typed);
  if (file === undefined) throw new Problem('outsideProject', { path: typed });
  const stats = statIfReachable(path.join(records.root, file));
  if (stats && !stats.isFile()) throw new Problem('notAFile', { path: file || '.' });
  if (!stats && !records.index.lastSighting(file)) throw new Problem('fileMissing', { path: file });
  return file;
}

function authorOf(records: ProjectRecords, file: string, sha256: string | null): Actor | null {
  const edit = records.index.get<Sighting>(
    "SELECT actor FROM sightings WHERE path = ? AND sha256 = ? AND source = 'agent' ORDER BY time DESC, n DESC",
    file,
    sha256,
  );
  return edit?.actor ? (JSON.parse(edit.actor) as Actor) : null;
}
