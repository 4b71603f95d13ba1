import {
  DEFAULT_RUNS_IN_PAGE,
  type RunPage,
  type RunQuery,
  type RunSummary,
} from '../../shared/domain/run-list.ts';
import type { Run } from '../../shared/domain/run.ts';
import type { ProjectRecords } from '../provenance/store/project-records.ts';
import { RunFolder, type Start } from './run-folder.ts';

const OUTPUTS_NAMED = 10;
const FACET_VALUES = 100;
const FACETS = ['status', 'machine', 'session'] as const;
type FacetName = (typeof FACETS)[number];

interface Group extends Record<FacetName, string> {
  wrote: number;
  count: number;
}

export function listRuns(records: ProjectRecords, query: RunQuery): RunPage {
  const { limit = DEFAULT_RUNS_IN_PAGE, cursor } = query;
  const all = query.all || query.status === 'failed' || query.status === 'interrupted';
  const words = query.search?.toLowerCase().match(/\S+/g) ?? [];
  const searching = words.map(() => 'instr(words, ?)');
  const matches = (group: Group, except?: FacetName): boolean =>
    FACETS.every((name) => name === except || query[name] === undefined || query[name] === group[name]);

  const running = runningRuns(records).filter(({ id, command }) =>
    words.every((word) => `${id} ${command}`.toLowerCase().includes(word)),
  );
  const groups = [
    ...running.map(groupOf),
    ...records.index.all<Group>(
      words.length === 0
        ? 'SELECT * FROM run_counts WHERE count > 0'
        : `SELECT status, machine, session, wrote, count(*) AS count FROM runs
           WHERE ${searching.join(' AND ')} GROUP BY 1, 2, 3, 4`,
      ...words,
    ),
  ];
  const shown = groups.filter(({ wrote }) => all || wrote);
  const total = sum(shown.filter((group) => matches(group)));
  const facet = (name: FacetName): RunPage['facets'][FacetName] =>
    [
      ...Map.groupBy(
        shown.filter((group) => group[name] && matches(group, name)),
        (group) => group[name],
      ),
    ]
      .map(([value, members]) => ({ value, count: sum(members) }))
      .sort((a, b) => b.count - a.count)
      .slice(0, FACET_VALUES);

  const chosen = FACETS.filter((name) => query[name] !== undefined);
  const conditions = [
    '(started, id) < (?, ?)',
    ...searching,
    ...chosen.map((name) => `${name} = ?`),
    all ? '1' : 'wrote = 1',
  ];
  const [started = '~', id = ''] = cursor?.split(' ') ?? [];
  const rows = records.index.all<{ run: string }>(
    `SELECT run FROM runs WHERE ${conditions.join(' AND ')} ORDER BY started DESC, id DESC LIMIT ?`,
    started,
    id,
    ...words,
    ...chosen.map((name) => query[name]),
    limit + 1,
  );
  const page = rows.slice(0, limit).map((row) => summaryOf(JSON.parse(row.run) as Run));
  const last = rows.length > limit ? page.at(-1) : undefined;
  // Another process may have entered a run since it was found running.
  const stillRunning = running.filter(
    (run) => matches(groupOf(run)) && !page.some((entered) => entered.id === run.id),
  );
  return {
    runs: [...(cursor ? [] : stillRunning), ...page],
    next: last ? `${last.startedAt} ${last.id}` : null,
    total,
    hidden: sum(groups.filter((group) => matches(group))) - total,
    facets: { status: facet('status'), machine: facet('machine'), session: facet('session') },
  };
}

function sum(groups: Group[]): number {
  return groups.reduce((total, { count }) => total + count, 0);
}

function groupOf({ status, machine, actor }: RunSummary): Group {
  return { status, machine, session: actor?.session ?? '', wrote: 1, count: 1 };
}

function runningRuns(records: ProjectRecords): RunSummary[] {
  return RunFolder.all(records)
    .filter(({ id }) => !records.index.run(id))
    .flatMap((folder) => folder.readStart() ?? [])
    .map(({ run }) => summaryOf(run))
    .sort((a, b) => b.startedAt.localeCompare(a.startedAt));
}

function summaryOf(run: Start['run'] & Partial<Run>): RunSummary {
  const { id, command, startedAt, actor, endedAt = null, exitCode = null, outputs = [] } = run;
  return {
    id,
    command,
    status: run.status ?? 'running',
    startedAt,
    endedAt,
    exitCode,
    actor,
    machine: run.remote?.machine ?? run.machine?.name ?? '',
    outputs: outputs.slice(0, OUTPUTS_NAMED).map(({ path }) => path),
    outputCount: outputs.length,
  };
}
