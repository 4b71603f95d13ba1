import { readFileSync } from 'node:fs';
import type { Run } from '../../shared/domain/run.ts';
import { Problem } from '../../shared/problems/problem.ts';
import type { ProjectRecords } from '../provenance/store/project-records.ts';
import { RunFolder } from './run-folder.ts';

export function getRun(records: ProjectRecords, id: string): Run {
  const run = records.index.run(id);
  if (!run) throw new Problem('runUnknown', { id });
  return run;
}

/** The head and tail of a run's output or, while it runs, of its output so far. */
export function readRunLog(records: ProjectRecords, id: string): string {
  const open = records.index.run(id) ? undefined : RunFolder.all(records).find((folder) => folder.id === id);
  if (open) return open.readLog();
  records.index.catchUp();
  const { log } = getRun(records, id);
  if (!log) return '';
  if (!records.objects.has(log)) {
    throw new Problem('objectMissing', { path: `the log of ${id}`, sha256: log });
  }
  return readFileSync(records.objects.pathOf(log), 'utf8');
}
