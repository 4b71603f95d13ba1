import Sqlite from 'better-sqlite3';
import { errorCode } from '../platform/file-errors.ts';

/**
 * Takes a lock that the operating system releases when its holder dies, or returns undefined if it stays taken.
 * Node has no `flock`, but an open SQLite transaction is one, on every platform. Waiting blocks the thread.
 */
export function tryLock(file: string, waitMs = 0): Disposable | undefined {
  const database = new Sqlite(file, { timeout: waitMs });
  try {
    database.exec('PRAGMA journal_mode = MEMORY; BEGIN IMMEDIATE');
    return { [Symbol.dispose]: () => void database.close() };
  } catch (error) {
    database.close();
    if (errorCode(error) === 'SQLITE_BUSY') return undefined;
    throw error;
  }
}

export function isLocked(file: string): boolean {
  using lock = tryLock(file);
  return lock === undefined;
}
