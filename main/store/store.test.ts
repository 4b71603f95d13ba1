import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { scratchFolder } from '../../e2e/support/scratch.ts';
import { openDatabase } from './database.ts';
import { readDocument, writeDocument } from './document.ts';
import { isLocked } from './lock.ts';

const FORMAT = { version: 2, schema: z.object({ name: z.string() }) };
const FIRST = 'CREATE TABLE things (name TEXT)';
const SECOND = 'ALTER TABLE things ADD COLUMN size INTEGER DEFAULT 7';

test('a document comes back as written; a newer or damaged one is refused by name, without being quoted', () => {
  const file = path.join(scratchFolder(), 'deep', 'thing.json');
  expect(readDocument(file, FORMAT)).toBeUndefined();
  writeDocument(file, FORMAT, { name: 'a' });
  expect(readDocument(file, FORMAT)).toEqual({ name: 'a' });

  writeFileSync(file, '{"version": 3}');
  expect(() => readDocument(file, FORMAT)).toThrow(/thing\.json was written by a newer Benchtop/);
  writeFileSync(file, '{"version": 2, "name": 1}');
  expect(() => readDocument(file, FORMAT)).toThrow(/thing\.json cannot be read: name:/);
  writeFileSync(file, '{"token": a-secret}');
  expect(() => readDocument(file, FORMAT)).toThrow(/cannot be read: it is not JSON\. Repair/);
});

test('migrations keep the rows, and a newer index is left untouched', () => {
  const file = path.join(scratchFolder(), 'index.sqlite');
  openDatabase(file, [FIRST]).exec("INSERT INTO things VALUES ('a')").close();
  const migrated = openDatabase(file, [FIRST, SECOND]);
  expect(migrated.prepare('SELECT * FROM things').all()).toEqual([{ name: 'a', size: 7 }]);
  migrated.close();

  const bytes = readFileSync(file);
  expect(() => openDatabase(file, [FIRST])).toThrow(/newer Benchtop/);
  expect(readFileSync(file)).toEqual(bytes);
});

test('a migration makes a backup first, which the release before can open', () => {
  const file = path.join(scratchFolder(), 'index.sqlite');
  // Left open, so that the row is only in the write-ahead log.
  const before = openDatabase(file, [FIRST]).exec("INSERT INTO things VALUES ('a')");
  openDatabase(file, [FIRST, SECOND]).close();
  before.close();

  const backup = openDatabase(`${file}.v1.bak`, [FIRST]);
  expect(backup.prepare('SELECT * FROM things').all()).toEqual([{ name: 'a' }]);
  backup.close();
});

test('a corrupt index is replaced', () => {
  const file = path.join(scratchFolder(), 'index.sqlite');
  writeFileSync(file, 'not a database'.repeat(100));
  const database = openDatabase(file, [FIRST]);
  expect(database.prepare('SELECT * FROM things').all()).toEqual([]);
  database.close();
});

test("a lock is released by its holder's death", async () => {
  const file = path.join(scratchFolder(), 'lock');
  const script = `import { tryLock } from ${JSON.stringify(new URL('lock.ts', import.meta.url))};
    globalThis.held = tryLock(${JSON.stringify(file)}); console.log('held'); process.stdin.resume();`;
  const holder = spawn(process.execPath, ['--input-type=module', '-e', script], { env: {} });
  await once(holder.stdout, 'data');
  expect(isLocked(file)).toBe(true);
  holder.kill('SIGKILL');
  await once(holder, 'exit');
  expect(isLocked(file)).toBe(false);
});
