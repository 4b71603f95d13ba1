import { mkdirSync, renameSync, rmSync } from 'node:fs';
import path from 'node:path';
import Sqlite from 'better-sqlite3';
import { errorCode, explainWriteError } from '../platform/file-errors.ts';
import { refuseNewer } from './document.ts';
import { tryLock } from './lock.ts';

export type Database = Sqlite.Database;

const BUSY_TIMEOUT_MS = 30_000;

/**
 * Opens an index and brings it up to date. Its version is the number of migrations applied, so they are only ever
 * appended. An index holds nothing that plain files do not, so a corrupt one is replaced by an empty one.
 */
export function openDatabase(file: string, migrations: readonly string[]): Database {
  mkdirSync(path.dirname(file), { recursive: true });
  try {
    return openAndMigrate(file, migrations);
  } catch (error) {
    if (errorCode(error) !== 'SQLITE_NOTADB' && errorCode(error) !== 'SQLITE_CORRUPT') throw error;
    for (const suffix of ['', '-wal', '-shm']) rmSync(file + suffix, { force: true });
    return openAndMigrate(file, migrations);
  }
}

function openAndMigrate(file: string, migrations: readonly string[]): Database {
  const database = new Sqlite(file, { timeout: BUSY_TIMEOUT_MS });
  try {
    const found = versionOf(database);
    refuseNewer(file, found, migrations.length);
    useWriteAheadLog(database, file);
    database.pragma('synchronous = NORMAL');
    if (found < migrations.length) {
      if (found > 0) backUp(database, file, found);
      // The version is read again under the write lock, since another process may have migrated meanwhile.
      database
        .transaction(() => {
          for (const migration of migrations.slice(versionOf(database))) database.exec(migration);
          database.pragma(`user_version = ${migrations.length}`);
        })
        .immediate();
    }
    return database;
  } catch (error) {
    database.close();
    throw error;
  }
}

/** With the copy, the release before can be used again without indexing everything anew. */
function backUp(database: Database, file: string, version: number): void {
  using _turn = tryLock(`${file}.lock`, BUSY_TIMEOUT_MS);
  const partial = `${file}.partial`;
  try {
    rmSync(partial, { force: true });
    database.prepare('VACUUM INTO ?').run(partial);
    // Another process may have migrated it meanwhile, and then has made the copy.
    if (versionOf(database) === version) renameSync(partial, `${file}.v${version}.bak`);
  } catch (error) {
    throw explainWriteError(error, path.dirname(file));
  } finally {
    rmSync(partial, { force: true });
  }
}

function versionOf(database: Database): number {
  return Number(database.pragma('user_version', { simple: true }));
}

/** Of two processes that switch at once, SQLite fails one instead of letting it wait. */
function useWriteAheadLog(database: Database, file: string): void {
  if (database.pragma('journal_mode', { simple: true }) === 'wal') return;
  using _turn = tryLock(`${file}.lock`, BUSY_TIMEOUT_MS);
  database.pragma('journal_mode = WAL');
}
