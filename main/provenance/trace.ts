import path from 'node:path';
import type { Actor } from '../../shared/domain/run.ts';
import type { StaleResult, Trace } from '../../shared/domain/trace.ts';
import { Problem } from '../../shared/problems/problem.ts';
import { statIfReachable } from '../platform/file-errors.ts';
import { downloadOf } from './downloads.ts';
import { ancestry, Graph, reasonsFor, type Step } from './graph.ts';
import { recordedPath } from './recorded-path.ts';
import type { ProjectRecords } from './store/project-records.ts';
import type { Sighting } from './store/record-index.ts';

/** Every result of a step shares its reasons, so thousands of each would make millions. `trace` gives them all. */
const MAX_REASONS = 100;

export async function traceFile(records: ProjectRecords, typed: string): Promise<Trace> {
  const file = knownFile(records, typed);
  const { sha256, state, step } = await new Graph(records).standingOf(file);
  const upstream = step ? ancestry(step).flatMap(({ links }) => links.map(({ input }) => input.path)) : [];
  const made = step?.run.outputs.find((output) => output.path === file);
  return {
    path: file,
    sha256,
    state,
    run: step ? { ...step.run, session: step.run.actor?.session ?? null } : null,
    inputs: step?.links.map(({ input, changed }) => ({ ...input, changed })) ?? [],
    upstream: [...new Set(upstream)],
    writtenBy: authorOf(records, file, sha256),
    because: step?.causes.size ? reasonsFor(step) : [],
    reproduction: made ? records.index.lastReproduction(file, made.sha256) : null,
    download: step ? null : downloadOf(records, file, sha256),
  };
}

/** The files that some run wrote, and that are still there. */
export function presentResults(records: ProjectRecords): string[] {
  return records.index
    .all<Sighting>("SELECT DISTINCT path FROM sightings WHERE source = 'run' ORDER BY path")
    .map((sighting) => sighting.path)
    .filter((file) => records.files.stat(file));
}

/** The results whose inputs have changed. A figure that was touched up by hand shows old data all the same. */
export async function staleResults(records: ProjectRecords): Promise<StaleResult[]> {
  const graph = new Graph(records);
  const stale: StaleResult[] = [];
  const reasons = new Map<Step, string[]>();
  for (const file of presentResults(records)) {
    const { state, step } = await graph.standingOf(file);
    if (!step?.causes.size) continue;
    const because = reasons.get(step) ?? reasonsFor(step).slice(0, MAX_REASONS);
    reasons.set(step, because);
    stale.push({ path: file, because, ...(state === 'modified' && { edited: true }) });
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
