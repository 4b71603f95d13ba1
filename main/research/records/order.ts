import type { ResearchRecord } from '../../../shared/domain/research.ts';
import type { Run } from '../../../shared/domain/run.ts';
import type { RecordIndex } from '../../provenance/store/record-index.ts';

/** In SQL, a run of `benchtop study` and nothing else. It may hash a dataset, but shows none of it. */
export const IS_BOOKKEEPING = `(runs.run ->> '$.command' GLOB 'benchtop study *'
  AND runs.run ->> '$.command' NOT GLOB '*[;&|<$\`' || char(10) || ']*')`;

/**
 * Whether a revision was in the ledger before a run began. A run is entered when it ends, so its place alone would let
 * a plan be written while the results come in.
 */
export function precedes(index: RecordIndex, { time }: Pick<ResearchRecord, 'time'>, runId: string): boolean {
  return (
    index.get('SELECT 1 FROM runs WHERE id = ? AND started > ? AND entered > ?', runId, time, time) !==
    undefined
  );
}

/** The hashes of the data that a run read, and of the data from which those were made. */
function dataBehind(index: RecordIndex, run: Run): Set<string> {
  const dataOf = ({ inputs }: Run): string[] =>
    inputs.filter(({ role, size }) => role === 'data' && size > 0).map(({ sha256 }) => sha256);
  const data = new Set(dataOf(run));
  for (const sha256 of data) {
    const sql = "SELECT DISTINCT run FROM sightings WHERE source = 'run' AND sha256 = ?";
    for (const maker of index.all<{ run: string }>(sql, sha256)) {
      const earlier = index.run(maker.run);
      for (const source of earlier ? dataOf(earlier) : []) data.add(source);
    }
  }
  return data;
}

/** The first run that read any of the data behind this one, under whatever name. It may be this one. */
export function firstLookAtData(index: RecordIndex, run: Run): string {
  const first = index.get<{ id: string }>(
    `SELECT runs.id FROM sightings JOIN runs ON runs.id = sightings.run
     WHERE source = 'read' AND sha256 IN (SELECT value FROM json_each(?)) AND NOT ${IS_BOOKKEEPING}
     ORDER BY started LIMIT 1`,
    JSON.stringify([...dataBehind(index, run)]),
  );
  return first?.id ?? run.id;
}
