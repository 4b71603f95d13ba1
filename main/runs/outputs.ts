import type { Evidence, Run, RunOutput } from '../../shared/domain/run.ts';
import { statIfReachable } from '../platform/file-errors.ts';
import type { Aftermath } from './aftermath.ts';
import { mapConcurrently } from './concurrently.ts';
import { scanFolders } from './observers/folder.ts';
import { findRivals } from './rivals.ts';
import { KeepBudget } from './keep-budget.ts';

export type Writes = Required<Pick<Run, 'outputs' | 'deletions' | 'renames'>>;

/** Works out what a run wrote and removed. */
export async function findWrites(aftermath: Aftermath): Promise<Writes> {
  const { records, scope, activity, start } = aftermath;
  const candidates = findCandidates(aftermath);
  const writes: Writes = { outputs: [], deletions: [], renames: [] };
  if (candidates.size === 0) return writes;

  const budget = new KeepBudget(records);
  const found = await mapConcurrently(
    [...candidates].sort(([a], [b]) => (a < b ? -1 : 1)),
    async ([path, evidence]) => ({
      path,
      evidence,
      content: await budget.keep(path),
    }),
  );
  // Looked for after hashing, so that whoever wrote what was hashed has left a trace by now.
  const rivals = await findRivals(records, scope, start.run);

  for (const { path, evidence, content } of found) {
    const claimed = rivals.claims(path, content?.sha256);
    if (evidence === 'inferred' && claimed) continue;
    const ambiguous = evidence === 'inferred' ? rivals.anyUnwatched || aftermath.late : claimed;
    if (!content) {
      const gone = !statIfReachable(records.files.absolute(path));
      const certain = evidence === 'inferred' ? !ambiguous : activity.deleted.has(path);
      const existed = aftermath.existedBefore(path) ?? activity.read.has(path);
      if (gone && certain && existed) writes.deletions.push({ path, evidence });
    } else if (aftermath.changedAfterEnd(path)) {
      aftermath.unseen.add(path);
    } else if (!wasOnlyTouched(aftermath, { path, evidence, ...content })) {
      writes.outputs.push({ path, ...content, evidence, ambiguous });
      const from = activity.origins.get(path);
      if (from !== undefined && from !== path) writes.renames.push({ from, to: path });
    }
  }
  return writes;
}

/** Later entries override earlier ones, so the strongest evidence comes last. */
function findCandidates(aftermath: Aftermath): Map<string, Evidence> {
  const { scope, activity, start, observations, records } = aftermath;
  const candidates = new Map<string, Evidence>();
  for (const file of changesInFolder(aftermath)) candidates.set(file, 'inferred');
  for (const declared of start.declared.outputs) {
    const isFolder = statIfReachable(records.files.absolute(declared))?.isDirectory();
    const files = isFolder
      ? [...scanFolders(scope, [declared], Infinity).files.keys()].filter((file) =>
          aftermath.hasChanged(file),
        )
      : [declared];
    for (const file of files) candidates.set(file, 'declared');
  }
  for (const file of activity.written) {
    // The Python hook hears of an attempt, and strace of a success.
    const certain = observations.traced && !activity.updated.has(file);
    if (certain || aftermath.hasChanged(file)) candidates.set(file, 'observed');
  }
  for (const file of activity.deleted) if (!records.files.stat(file)) candidates.set(file, 'observed');
  if (start.run.redirects?.stdout) candidates.set(start.run.redirects.stdout, 'observed');
  return candidates;
}

/** Where strace saw everything that the run did, any other change is someone else's. */
function changesInFolder(aftermath: Aftermath): string[] {
  const { scope, start, baseline, before, observations } = aftermath;
  if (!start.run.observers.includes('folder') || (observations.traced && !observations.delegate)) return [];
  const { files } = scanFolders(scope, [start.run.folder, ''], 2 * baseline.limit);
  return [...new Set([...files.keys(), ...before.keys()])].filter(
    (file) => (baseline.complete && !before.has(file)) || aftermath.hasChanged(file),
  );
}

/** Opening a database to query it, or changing a file's mode, does not make it a result. */
function wasOnlyTouched(
  aftermath: Aftermath,
  { path, sha256, evidence }: Omit<RunOutput, 'ambiguous'>,
): boolean {
  const before = aftermath.before.get(path);
  if (before?.sha256 !== sha256 || aftermath.start.declared.outputs.includes(path)) return false;
  if (evidence !== 'inferred') return aftermath.activity.updated.has(path);
  return aftermath.records.files.stat(path)?.mtimeMs === before.modifiedMs;
}
