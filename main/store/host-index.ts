import path from 'node:path';
import { type Database, openDatabase } from './database.ts';

const MIGRATIONS = [
  `CREATE TABLE sessions (
     id TEXT NOT NULL,
     project_id TEXT NOT NULL,
     updated_at TEXT NOT NULL,
     record TEXT NOT NULL,
     file_stamp TEXT NOT NULL,
     PRIMARY KEY (id, project_id)
   ) STRICT;
   CREATE INDEX sessions_by_time ON sessions (updated_at, id);
   CREATE INDEX sessions_by_project ON sessions (project_id, updated_at, id);`,
];

/** The index over what spans projects. Deleting it loses nothing. */
export function openHostIndex(stateDir: string): Database {
  return openDatabase(path.join(stateDir, 'index.sqlite'), MIGRATIONS);
}
