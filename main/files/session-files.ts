import { MAX_LISTED_ENTRIES } from '../../shared/domain/project.ts';
import type { ProjectRecords } from '../provenance/store/project-records.ts';

/** The files that a session's runs and edits made, and that are still there. */
export function sessionFiles(records: ProjectRecords, sessionId: string): string[] {
  return records.index
    .all<{ path: string }>(
      `SELECT DISTINCT path FROM sightings
       WHERE source IN ('run', 'agent') AND sha256 IS NOT NULL
         AND (actor ->> 'session' = :sessionId OR run IN (SELECT id FROM runs WHERE session = :sessionId))
       LIMIT ${MAX_LISTED_ENTRIES}`,
      { sessionId },
    )
    .map(({ path }) => path)
    .filter((file) => records.files.stat(file));
}
