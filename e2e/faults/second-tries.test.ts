import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { Conversation } from '../support/conversation.ts';
import { Puppet } from '../support/puppet.ts';
import { Sandbox } from '../support/sandbox.ts';

test('a save that is sent twice at once is no conflict with itself', async () => {
  const sandbox = new Sandbox();
  const { api } = await sandbox.serve();
  const { id: projectId } = await api.projects.open({ path: sandbox.project });
  const save = () => api.editor.save({ projectId, path: 'notes.txt', text: 'Twice', base: null });
  const [first, second] = await Promise.all([save(), save()]);
  expect(second).toEqual(first);
});

test('a queue goes on past a message that a killed host had sent, but not struck off', async () => {
  const sandbox = new Sandbox();
  const { api } = await sandbox.serve();
  await using _puppet = await Puppet.join(api);
  const chat = await Conversation.in(api, sandbox.project, { agent: 'puppet' });
  await chat.say('one', { turnId: 'one' });
  const messages = ['one', 'two'].map((text) => ({ turnId: text, text, state: 'waiting', problem: null }));
  const file = path.join(sandbox.stateDir, 'queues', `${chat.sessionId}.json`);
  mkdirSync(path.dirname(file), { recursive: true });
  writeFileSync(file, JSON.stringify({ version: 1, messages }));

  await api.queue.sendNow({ sessionId: chat.sessionId, turnId: 'one' });
  await expect
    .poll(async () => (await chat.transcript()).turns.map(({ text }) => text))
    .toEqual(['one', 'two']);
});

test('a stream whose host has died ends as a lost connection', async () => {
  const { api, child } = await new Sandbox().serve();
  const changes = await api.system.changes();
  child.kill('SIGKILL');
  await expect(Array.fromAsync(changes)).rejects.toMatchObject({ code: 'connectionLost' });
});
