import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../../e2e/support/scratch.ts';
import { receiptOf, replyOf } from '../sources/replies.ts';
import { recordDownload } from './downloads.ts';
import { prune } from './storage.ts';
import { ProjectRecords } from './store/project-records.ts';
import { traceFile } from './trace.ts';

async function download(records: ProjectRecords, content: string) {
  const reply = replyOf('https://service.test/table', 200, Buffer.from(`{"value":"${content}"}`));
  writeFileSync(path.join(records.root, 'a.csv'), content);
  const fetched = { from: 'A service', requests: [receiptOf(reply)] };
  await recordDownload(records, { path: 'a.csv', download: fetched, actor: null, replies: [reply.body] });
  return reply.sha256;
}

test('a reply is kept as long as the version that was made from it', async () => {
  using records = new ProjectRecords({ root: scratchFolder(), stateDir: scratchFolder() });
  const replies = [await download(records, 'old'), await download(records, 'new')];
  expect(records.storedAmong(replies)).toEqual(replies);
  await prune(records, -1);
  expect(records.storedAmong(replies)).toEqual([replies[1]]);
});

test('an index from before downloads reads the ledger again', async () => {
  const project = { root: scratchFolder(), stateDir: scratchFolder() };
  {
    using older = new ProjectRecords(project);
    await download(older, 'one');
    older.index.change('DROP TABLE downloads');
    older.index.change('DROP TABLE research');
    older.index.change('DROP TABLE dismissals');
    older.index.change('DROP INDEX sightings_by_hash');
    older.index.change('PRAGMA user_version = 1');
  }
  using records = new ProjectRecords(project);
  expect((await traceFile(records, 'a.csv')).download).toMatchObject({ from: 'A service' });
  expect(records.index.all('SELECT * FROM sightings')).toHaveLength(1);
});
