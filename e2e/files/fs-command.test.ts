import { randomBytes } from 'node:crypto';
import { readdirSync, readFileSync, truncateSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import path from 'node:path';
import { expect, test } from 'vitest';
import { transferPath } from '../../shared/api/files.ts';
import { fileIn, sharedProject } from './support.ts';

const host = sharedProject();

test.each(['disk', 'gateway'])('fs lists, fetches and adds files, by %s', async (way) => {
  const { sandbox, server } = host;
  const desk = sandbox.folder(`desk-${way}`);
  const where =
    way === 'disk'
      ? ['--directory', sandbox.project]
      : ['--gateway', server.url, '--token', server.token, '--directory', 'project'];
  const fs = (...args: string[]) => sandbox.run(['fs', ...args, ...where], { cwd: desk });
  // Above the limit on a request's body.
  const bytes = randomBytes(20 * 2 ** 20);
  writeFileSync(path.join(desk, '酵素 #1.csv.gz'), bytes);
  sandbox.write({ [`${way}/酵素 #1.csv.gz`]: 'first', [`${way}/z/empty`]: '' });

  expect(await fs('put', '酵素 #1.csv.gz', '--name', `${way}/`)).toMatchObject({
    code: 0,
    stdout: `${way}/酵素 #1 2.csv.gz\n`,
  });
  const [listed, first, empty, saved, ...refused] = await Promise.all([
    fs('list', way),
    fs('get', `${way}/酵素 #1.csv.gz`),
    fs('get', `${way}/z/empty`),
    fs('get', `${way}/酵素 #1 2.csv.gz`, '--output', 'back'),
    fs('get', 'absent'),
    fs('put', '酵素 #1.csv.gz', '--name', '.benchtop/x'),
    fs('ls', '..'),
  ]);
  expect(listed.stdout).toBe('z/\n酵素 #1 2.csv.gz\n酵素 #1.csv.gz\n');
  expect([first, empty, saved]).toMatchObject([{ stdout: 'first' }, { code: 0, stdout: '' }, { code: 0 }]);
  expect(readFileSync(path.join(desk, 'back')).equals(bytes)).toBe(true);
  expect(refused).toMatchObject(
    [/absent does not exist/, /project's records/, /outside the project/].map((cause) => ({
      code: 1,
      stderr: expect.stringMatching(cause),
    })),
  );
});

test("--session names the session's project", async () => {
  const { sandbox, api, projectId } = host;
  const { id } = await api.sessions.create({ projectId });
  writeFileSync(path.join(sandbox.home, 'notes.txt'), 'n');
  expect(await sandbox.json(['fs', 'put', 'notes.txt', '--session', id], { cwd: sandbox.home })).toEqual({
    path: 'notes.txt',
    name: 'notes.txt',
  });
  expect(await sandbox.json(['fs', 'ls'])).toContainEqual({
    name: 'notes.txt',
    path: 'notes.txt',
    kind: 'file',
  });
});

test('an upload needs a token, and one that is cut off leaves nothing', async () => {
  const { sandbox, server, projectId } = host;
  const url = server.url + transferPath(projectId, 'cut/big.bin');
  expect((await fetch(url, { method: 'POST', body: 'x' })).status).toBe(401);
  sandbox.write({ 'cut/kept': '' });
  const upload = request(url, { method: 'POST', headers: { authorization: `Bearer ${server.token}` } });
  upload.on('error', () => undefined).write('the start');
  await expect.poll(() => readdirSync(fileIn(sandbox, 'cut'))).toHaveLength(2);
  upload.destroy();
  await expect.poll(() => readdirSync(fileIn(sandbox, 'cut'))).toEqual(['kept']);
});

test('a put that is stopped leaves nothing', async () => {
  const { sandbox } = host;
  const source = path.join(sandbox.home, 'huge.bin');
  writeFileSync(source, '');
  truncateSync(source, 2 ** 32);
  sandbox.write({ 'stopped/kept': '' });
  const { child, finished } = sandbox.start(['fs', 'put', source, '--name', 'stopped/']);
  await expect.poll(() => readdirSync(fileIn(sandbox, 'stopped'))).toHaveLength(2);
  child.kill('SIGINT');
  expect((await finished).code).toBe(1);
  expect(readdirSync(fileIn(sandbox, 'stopped'))).toEqual(['kept']);
});
