import { appendFileSync, readFileSync, renameSync, rmSync } from 'node:fs';
import path from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { queryObjects } from 'node:v8';
import { expect, test } from 'vitest';
import { scratchFolder, silentLogger } from '../../e2e/support/scratch.ts';
import { TranscriptFile } from './transcript-file.ts';

const START = { type: 'turn_started', text: 'one\u2028line', model: null };
const DONE = { type: 'turn_ended', outcome: 'done', problem: null };
const say = (delta) => ({ type: 'text', channel: 'answer', delta });

function begin() {
  const file = path.join(scratchFolder(), 'transcript.jsonl');
  const transcript = new TranscriptFile(file, silentLogger);
  transcript.append('t1', START);
  return { file, transcript };
}

test('after a crash the torn line is set aside, a damaged one is skipped, and the turn is a failure', () => {
  const { file, transcript } = begin();
  appendFileSync(file, 'nonsense\n');
  transcript.append('t1', say('kept'));
  appendFileSync(file, '{"seq":3,"ti');

  const expected = [START, say('kept'), { seq: 3, outcome: 'failed', problem: { code: 'turnInterrupted' } }];
  expect(new TranscriptFile(file, silentLogger).events).toMatchObject(expected);
  expect(new TranscriptFile(file, silentLogger).events).toMatchObject(expected);
  expect(readFileSync(`${file}.torn`, 'utf8')).toBe('{"seq":3,"ti\n');
});

test('a follower gets each event after its cursor once, however slowly it reads', async () => {
  const { transcript } = begin();
  const leave = new AbortController();
  const batches = transcript.follow(1, leave.signal);
  expect((await batches.next()).value).toEqual([]);
  transcript.append('t1', say('a'));
  transcript.append('t1', say('b'));
  expect((await batches.next()).value).toMatchObject([{ seq: 2 }, { seq: 3 }]);
  const waiting = batches.next();
  transcript.end('t1', DONE);
  expect((await waiting).value).toMatchObject([{ seq: 4 }]);
  leave.abort();
  expect((await batches.next()).done).toBe(true);
});

test('a turn whose end cannot be saved is not shown as done', () => {
  const { file, transcript } = begin();
  rmSync(path.dirname(file), { recursive: true });
  transcript.end('t1', DONE);
  expect(transcript.events.at(-1)).toMatchObject({ outcome: 'failed', problem: { code: 'folderMissing' } });
});

test('an end that could not be saved is written before the next turn', () => {
  const { file, transcript } = begin();
  const folder = path.dirname(file);
  renameSync(folder, `${folder}-away`);
  transcript.end('t1', DONE);
  renameSync(`${folder}-away`, folder);
  transcript.append('t2', START);
  transcript.end('t2', DONE);
  expect(new TranscriptFile(file, silentLogger).events).toEqual(transcript.events);
});

test('an end that could not be saved stays in memory, with its cause', async () => {
  const endUnsaved = () => {
    const { file, transcript } = begin();
    rmSync(path.dirname(file), { recursive: true });
    transcript.end('t1', DONE);
    return new WeakRef(transcript);
  };
  const held = endUnsaved();
  await setImmediate();
  // This collects all garbage first.
  queryObjects(TranscriptFile);
  expect(held.deref()?.events.at(-1)).toMatchObject({ problem: { code: 'folderMissing' } });
});
