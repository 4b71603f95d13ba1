import { spawnSync } from 'node:child_process';
import { chmodSync, cpSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { Sandbox } from './support/sandbox.ts';

const refusal = (code: string) => ({ data: { code } });
const isRoot = process.getuid?.() === 0;

test('a path opens as people paste it, and a bad one is explained', async () => {
  const sandbox = new Sandbox();
  sandbox.write({ 'data.csv': '' });
  const folder = sandbox.folder('home/実験 one');
  const { api } = await sandbox.serve();
  const project = await api.projects.open({ path: '~/実験 one/' });
  expect(project).toMatchObject({ name: '実験 one', path: folder, available: true });
  expect(await api.projects.open({ path: ` "${folder}" ` })).toEqual(project);
  expect(readFileSync(path.join(folder, '.benchtop/.gitignore'), 'utf8')).toBe('*\n');

  await expect(api.projects.open({ path: '~/absent' })).rejects.toMatchObject(refusal('folderMissing'));
  await expect(api.projects.open({ path: '~' })).rejects.toMatchObject(refusal('folderTooBroad'));
  await expect(api.projects.open({ path: path.join(sandbox.project, 'data.csv') })).rejects.toMatchObject(
    refusal('notAFolder'),
  );
});

// Modes mean nothing to root, which gets a read-only mount in a namespace of its own instead.
test.skipIf(isRoot && spawnSync('unshare', ['-m', 'true']).status !== 0)(
  'a read-only folder is explained',
  async () => {
    const sandbox = new Sandbox();
    chmodSync(sandbox.project, 0o555);
    onTestFinished(() => chmodSync(sandbox.project, 0o755));
    const mounting = [
      'unshare',
      '-m',
      'sh',
      '-c',
      'mount --bind -o ro "$0" "$0" && exec "$@"',
      sandbox.project,
    ];
    if (isRoot) sandbox.command = [...mounting, ...sandbox.command];
    const outcome = await sandbox.run(['ask', 'hello']);
    expect(outcome).toMatchObject({ code: 1, stderr: expect.stringMatching(/is read-only.*work on a copy/) });
  },
);

test('a moved project keeps its id and sessions but not its trust; a copy is another project', async () => {
  const sandbox = new Sandbox();
  const { api } = await sandbox.serve();
  const { id: projectId } = await api.projects.open({ path: sandbox.project });
  await api.projects.trust({ projectId, trusted: true });
  const { id: sessionId } = await api.sessions.create({ projectId, title: 'Kept' });

  const moved = path.join(sandbox.root, 'moved');
  renameSync(sandbox.project, moved);
  expect(await api.projects.list()).toMatchObject([{ available: false }]);
  await expect(api.sessions.send({ sessionId, text: 'hello' })).rejects.toMatchObject(
    refusal('folderMissing'),
  );
  expect(await api.projects.open({ path: moved })).toMatchObject({ id: projectId, trust: 'undecided' });
  expect(await api.sessions.get({ sessionId })).toMatchObject({ title: 'Kept', directory: moved });

  cpSync(moved, sandbox.project, { recursive: true });
  const copy = await api.projects.open({ path: sandbox.project });
  expect(copy.id).not.toBe(projectId);
  for (const id of [copy.id, projectId, copy.id]) {
    expect((await api.sessions.list({ projectId: id })).sessions).toMatchObject([
      { title: 'Kept', projectId: id },
    ]);
  }
});

test('paging reaches every session, even with equal times, and a newer one hides no other', async () => {
  const sandbox = new Sandbox();
  const time = '2030-01-01T00:00:00.000Z';
  const ids = Array.from({ length: 250 }, (_, index) => `ses_${index}`);
  for (const id of [...ids, 'ses_newer']) {
    const folder = path.join(sandbox.project, '.benchtop/sessions', id);
    const nulls = { model: null, effort: null, lastError: null, agentSessionId: null };
    const record = {
      version: id === 'ses_newer' ? 99 : 1,
      id,
      title: '',
      agent: 'opencode',
      createdAt: time,
      updatedAt: time,
      ...nulls,
    };
    mkdirSync(folder, { recursive: true });
    writeFileSync(path.join(folder, 'session.json'), JSON.stringify(record));
  }
  const { api } = await sandbox.serve();
  await api.projects.open({ path: sandbox.project });

  const seen = [];
  let cursor;
  do {
    const page = await api.sessions.list({ cursor });
    seen.push(...page.sessions.map(({ id }) => id));
    cursor = page.nextCursor;
  } while (cursor);
  expect(seen.sort()).toEqual(ids.sort());
  await expect(api.sessions.get({ sessionId: 'ses_newer' })).rejects.toMatchObject(
    refusal('storedDataNewer'),
  );
});

test('a change from outside is announced to clients', async () => {
  const sandbox = new Sandbox();
  const { api } = await sandbox.serve();
  const { id: projectId } = await api.projects.open({ path: sandbox.project });
  const changes = await api.system.changes();
  expect((await changes.next()).value.topic).toBe('everything');
  await api.files.list({ projectId });
  expect((await changes.next()).value).toMatchObject({ topic: 'files', projectId });

  sandbox.write({ 'run10.csv': '', 'run2.csv': '', 'raw/a.csv': '' });
  expect((await changes.next()).value).toMatchObject({ topic: 'files', projectId });
  expect((await api.files.list({ projectId })).entries.map(({ name }) => name)).toEqual([
    'raw',
    'run2.csv',
    'run10.csv',
  ]);
});
