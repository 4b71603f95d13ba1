import type { Run } from '../../../shared/domain/run.ts';
import type { RecordIndex } from '../../provenance/store/record-index.ts';
import type { Stored } from './dossier.ts';

/** The runs of some iterations' turns, the earliest first. */
export function runsOf(index: RecordIndex, iterations: Stored['iterations']): Run[] {
  const turns = iterations.flatMap((iteration) => iteration.turns);
  const rows = index.all<{ run: string }>(
    `SELECT run FROM runs WHERE session IN (SELECT value FROM json_each(?))
     AND run ->> '$.actor.turn' IN (SELECT value FROM json_each(?)) ORDER BY started`,
    JSON.stringify(turns.map(({ sessionId }) => sessionId)),
    JSON.stringify(turns.map(({ turnId }) => turnId)),
  );
  return rows.map(({ run }) => JSON.parse(run) as Run);
}
