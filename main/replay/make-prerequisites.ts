import type { Run, RunInput } from '../../shared/domain/run.ts';
import type { ProjectRecords } from '../provenance/store/project-records.ts';
import { Scope } from '../runs/scope.ts';

const MAKEFILE = /(^|\/)(gnu)?makefile$|\.mk$/i;

/**
 * The files that `make` only looked at, having found them up to date. No observer sees that, and it stops without
 * them. They are those that earlier runs of the same makefile used, each after what it was made from.
 */
export function prerequisitesOf(records: ProjectRecords, run: Run): RunInput[] {
  const makefile = run.inputs.find(({ path }) => MAKEFILE.test(path));
  if (!makefile || !ranMake(run)) return [];
  const earlier = records.index.all<{ run: string }>(
    `SELECT run FROM runs WHERE started < ? AND id IN (SELECT run FROM sightings WHERE source = 'read' AND path = ?)
     ORDER BY started`,
    run.startedAt,
    makefile.path,
  );
  const files = new Map<string, RunInput>();
  for (const { inputs, outputs, deletions = [] } of earlier
    .map((row) => JSON.parse(row.run) as Run)
    .filter(ranMake)) {
    for (const input of inputs) files.set(input.path, input);
    for (const { path } of [...outputs, ...deletions]) files.delete(path);
    for (const output of outputs) files.set(output.path, { ...output, role: 'data' });
  }
  for (const { path } of [...run.inputs, ...run.outputs]) files.delete(path);
  const scope = new Scope(records);
  return [...files.values()].filter(({ path }) => records.files.stat(path) && scope.includes(path));
}

function ranMake({ environment }: Run): boolean {
  return Boolean(environment?.programs.some((program) => /\/g?make$/.test(program)));
}
