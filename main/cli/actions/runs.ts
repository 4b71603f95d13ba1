import { DEFAULT_RUNS_IN_PAGE, type RunQuery } from '../../../shared/domain/run-list.ts';
import { listRuns } from '../../runs/run-list.ts';
import { readRunLog } from '../../runs/run-queries.ts';
import type { ProjectFlags } from '../flags.ts';
import { printResult, table, warn } from '../output.ts';
import { inProject, shownTime } from './project-records.ts';

export function list(flags: ProjectFlags & RunQuery): Promise<void> {
  return inProject(flags, (records) => {
    const { runs, total, hidden } = listRuns(records, { limit: DEFAULT_RUNS_IN_PAGE, ...flags });
    const rows = runs.map(({ id, status, startedAt, command }) => [
      id,
      status,
      shownTime(startedAt),
      command.replace(/\n.*/s, ' …'),
    ]);
    printResult(
      flags,
      runs.map((run) => ({ runId: run.id, ...run })),
      () => table(rows),
    );
    if (flags.json) return;
    if (total > runs.length) warn(`${total - runs.length} more. Raise --limit to see them.`);
    if (hidden > 0) warn(`${hidden} that wrote nothing left out. Add --all to see them.`);
  });
}

export function log(id: string, flags: ProjectFlags): Promise<void> {
  return inProject(flags, (records) => {
    printResult(flags, { runId: id, text: readRunLog(records, id) }, ({ text }) => text.trimEnd());
  });
}
