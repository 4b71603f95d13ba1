import { renameSync } from 'node:fs';
import path from 'node:path';
import { Problem, reportOf } from '../../shared/problems/problem.ts';
import { statIfReachable } from '../platform/file-errors.ts';
import { isAlive } from '../platform/processes.ts';
import { type ProjectLocation, ProjectRecords } from '../provenance/store/project-records.ts';
import { enterRun } from './enter-run.ts';
import { isTracing, readPid } from './observers/strace.ts';
import { RunFolder } from './run-folder.ts';

const LEFTOVER_AGE_MS = 60_000;

/** Opens a project's records, having entered the runs that ended while nobody watched. */
export async function withRecords<Result>(
  project: ProjectLocation,
  work: (records: ProjectRecords) => Result | Promise<Result>,
): Promise<Result> {
  using records = new ProjectRecords(project);
  await enterAbandonedRuns(records);
  return await work(records);
}

/** Enters runs whose recorder died, and the background work of those that it did enter. Returns how many. */
export async function enterAbandonedRuns(records: ProjectRecords): Promise<number> {
  let entered = 0;
  for (const folder of RunFolder.all(records)) {
    try {
      if (isStillAtWork(folder)) continue;
      if (await enterIfAbandoned(records, folder)) {
        folder.remove();
        entered += 1;
      }
    } catch (error) {
      // The folder stays for another try, and must not stand in the way of other work.
      process.emitWarning(`${folder.id} could not be entered. ${reportOf(error).message}`);
      if (error instanceof Problem && error.code === 'storedDataDamaged') {
        renameSync(folder.path, path.join(path.dirname(folder.path), `damaged-${folder.id}`));
      }
    }
  }
  return entered;
}

function isStillAtWork(folder: RunFolder): boolean {
  if (readPid(folder.path, 'tracer')) return isTracing(folder.path);
  const pid = readPid(folder.path, 'command');
  return pid !== undefined && !folder.readEnd() && isAlive(pid);
}

async function enterIfAbandoned(records: ProjectRecords, folder: RunFolder): Promise<boolean> {
  if (!folder.readStart()) {
    if ((statIfReachable(folder.path)?.mtimeMs ?? Infinity) < Date.now() - LEFTOVER_AGE_MS) folder.remove();
    return false;
  }
  using claim = folder.claim();
  const start = claim && folder.readStart();
  const baseline = start && folder.readBaseline();
  if (!start || !baseline) return false;
  records.index.catchUp();
  const earlier = records.index.run(folder.id);
  if (!earlier || earlier.blindSpots.some(({ code }) => code === 'stillRunning')) {
    const end = folder.readEnd();
    await enterRun(records, {
      folder,
      start,
      baseline,
      end,
      log: folder.readLog(),
      late: true,
      lingering: false,
    });
  }
  folder.retire();
  return true;
}
