import { once } from 'node:events';
import { cpSync, existsSync, readFileSync, rmSync, statSync, symlinkSync } from 'node:fs';
import { connect } from 'node:net';
import path from 'node:path';
import pino from 'pino';
import { expect, test } from 'vitest';
import { keeperPlaces } from '../../main/keeper/places.ts';
import { GRACE_MS, TerminalSweeper } from '../../main/terminals/sweeper.ts';
import { TerminalService } from '../../main/terminals/terminal-service.ts';
import { ChangeFeed } from '../../main/host/change-feed.ts';
import type { Api } from '../../shared/api/contract.ts';
import { endKeeper } from '../support/keeper.ts';
import { REPOSITORY, Sandbox, type Server } from '../support/sandbox.ts';

const terminalId = 'term_1';
const textOf = async (api: Api, lines = 10_000) => (await api.terminals.read({ terminalId, lines })).text;
const shows = (api: Api, text: string | RegExp) => expect.poll(() => textOf(api)).toMatch(text);
const type = (api: Api, text: string) => api.terminals.send({ terminalId, text });

async function withTerminal(sandbox = new Sandbox()) {
  const server = await sandbox.serve();
  const { id: projectId } = await server.api.projects.open({ path: sandbox.project });
  await server.api.terminals.create({ id: terminalId, projectId });
  await shows(server.api, /[#$]$/);
  return { sandbox, server, api: server.api, projectId };
}

async function kill({ child, finished }: Server): Promise<void> {
  child.kill('SIGKILL');
  await finished;
}

test('a counter loses no line across a killed host, and a viewer resumes where it was', async () => {
  const { sandbox, server, api } = await withTerminal();
  await type(
    api,
    'n=0; while [ ! -e stop ]; do echo "count $((n += 1))"; echo $n > reached; sleep 0.02; done; echo "last" $n',
  );
  await shows(api, 'count 3');
  let { data: seen, cursor } = await api.terminals.output({ terminalId });
  await kill(server);
  const reached = () => Number(readFileSync(path.join(sandbox.project, 'reached'), 'utf8'));
  const atDeath = reached();
  await expect.poll(reached).toBeGreaterThan(atDeath + 40);

  const { api: next } = await sandbox.serve();
  sandbox.write({ stop: '' });
  while (!/last \d+\r/.test(seen)) {
    const output = await next.terminals.output({ terminalId, cursor });
    [seen, cursor] = [output.snapshot ? output.data : seen + output.data, output.cursor];
  }
  const all = Array.from({ length: reached() }, (_, n) => `count ${n + 1}`);
  expect([seen.match(/count \d+/g), (await textOf(next)).match(/count \d+/g)]).toEqual([all, all]);
});

test('terminals outlive the removal of the version that started them', async () => {
  const sandbox = new Sandbox();
  const { command } = sandbox;
  const installed = sandbox.folder('old-version');
  for (const part of ['package.json', 'out/benchtop.cjs', 'out/main', 'out/keeper', 'main/runs/resources']) {
    cpSync(path.join(REPOSITORY, part), path.join(installed, part), { recursive: true });
  }
  symlinkSync(path.join(REPOSITORY, 'node_modules'), path.join(installed, 'node_modules'));
  sandbox.command = [process.execPath, path.join(installed, 'out/benchtop.cjs')];
  const { server, api } = await withTerminal(sandbox);
  await type(api, 'kept=yes');
  server.child.kill();
  await server.finished;
  rmSync(installed, { recursive: true });

  sandbox.command = command;
  const { api: next } = await sandbox.serve();
  await type(next, 'echo "$kept-$(benchtop version)"');
  await shows(next, /yes-\d/);
  expect((await next.terminals.create({})).state).toBe('running');
});

test('after the keeper dies, the old text stands above a new shell in the same folder', async () => {
  const { sandbox, api } = await withTerminal();
  sandbox.write({ 'deep/a.txt': '' });
  await type(api, String.raw`cd deep; printf 'old-%s\n\e[?1003h' text`);
  const saved = keeperPlaces(sandbox.stateDir).screenOf(terminalId);
  await expect.poll(() => existsSync(saved) && readFileSync(saved, 'utf8')).toMatch(/old-text.*deep"/);
  await endKeeper(sandbox.stateDir, 'SIGKILL');
  await expect.poll(() => api.terminals.list().catch(() => [])).toMatchObject([{ state: 'stopped' }]);

  await type(api, 'echo "in-$(basename "$PWD")"');
  await shows(api, /old-text.*in-deep/s);
  expect((await api.terminals.output({ terminalId })).data).not.toContain('\x1b[?1003h');
  expect(await api.terminals.list()).toMatchObject([{ state: 'running', revivedAt: expect.any(String) }]);
  expect(await api.terminals.locate({ terminalId, paths: ['a.txt', '/etc/hosts', 'none'] })).toMatchObject([
    { path: 'deep/a.txt' },
    null,
    null,
  ]);
});

test('a viewer that stops reading holds nothing up, and gets a snapshot when it returns', async () => {
  const { api } = await withTerminal();
  const { cursor } = await api.terminals.output({ terminalId });
  await type(api, 'seq 400000; exit 3');
  await expect.poll(() => api.terminals.list()).toMatchObject([{ state: 'exited', exitCode: 3 }]);
  let output = await api.terminals.output({ terminalId, cursor });
  while (output.cursor.partial) output = await api.terminals.output({ terminalId, cursor: output.cursor });
  expect([output.snapshot, /\b391000\b.*\b400000\b/s.test(output.data)]).toEqual([true, true]);

  await expect(type(api, 'echo')).rejects.toThrow('has ended');
  await api.terminals.restart({ terminalId });
  await type(api, 'echo again-$((1 + 1))');
  await shows(api, /400000.*again-2/s);
});

test('a shell has a clean environment, whole characters, and one answer to its question', async () => {
  const sandbox = new Sandbox();
  Object.assign(sandbox.env, {
    ELECTRON_RUN_AS_NODE: '1',
    TMUX: 'outer',
    BENCHTOP_STATE_DIR: path.join(sandbox.root, 'long'.repeat(30)),
  });
  const { api } = await withTerminal(sandbox);
  await type(
    api,
    String.raw`echo "[$ELECTRON_RUN_AS_NODE$TMUX$COLORTERM]"; printf '\xe9\x85'; sleep 0.05; printf '\xb5\n\e[5n'; read -rsd n a; echo "got$(echo "$a" | cat -v)"`,
  );
  await shows(api, /\[truecolor\]\n酵\n.*got\^\[\[0/s);
});

test('the keeper admits only its own host, and leaves when nothing needs it', async () => {
  const { sandbox, server, api } = await withTerminal();
  const { socket, folder } = keeperPlaces(sandbox.stateDir);
  for (const line of [
    '{"call":1,"method":"list","params":{}}',
    '{"call":1,"method":"greet","params":{"token":"x"}}',
    'nonsense',
  ]) {
    const stranger = connect(socket).resume();
    stranger.write(`${line}\n`);
    await once(stranger, 'close');
    expect(stranger.bytesRead).toBe(0);
  }
  expect(statSync(folder).mode & 0o777).toBe(0o700);
  await api.terminals.close({ terminalId });
  await expect(textOf(api)).rejects.toThrow('has been closed');
  await kill(server);
  await expect.poll(() => existsSync(socket)).toBe(false);
});

test('a terminal with no pane is ended in time, unless something runs in it', async () => {
  const sandbox = new Sandbox();
  const environment = Promise.resolve({ ...sandbox.env, SHELL: '/bin/sh' });
  const { stateDir, workspace } = sandbox;
  using terminals = new TerminalService({ stateDir, workspace, environment, changes: new ChangeFeed() });
  for (const id of ['shown', 'idle']) await terminals.create({ id });
  await terminals.create({ id: 'working', run: 'sleep 1000 & echo started-$((1 + 1))' });
  await expect.poll(() => terminals.call('text', { id: 'working', lines: 5 })).toContain('started-2');
  using sweeper = new TerminalSweeper(
    terminals,
    () => [{ kind: 'terminal', state: { terminalId: 'shown' } }],
    pino({ enabled: false }),
  );
  await sweeper.sweep(0);
  expect(await terminals.list()).toHaveLength(3);
  await sweeper.sweep(GRACE_MS);
  expect((await terminals.list()).map(({ id }) => id)).toEqual(['shown', 'working']);
  await terminals.call('write', { id: 'working', data: 'kill $!; echo killed-$((1 + 1))\r' });
  await expect.poll(() => terminals.call('text', { id: 'working', lines: 5 })).toContain('killed-2');
});

test('`term` types, waits, presses keys and reads, with no host left running', async () => {
  const { sandbox, server } = await withTerminal();
  await kill(server);
  sandbox.write({ 'slow.sh': 'sleep 1; echo finished' });
  expect((await sandbox.run(['term', 'send', terminalId, 'bash', 'slow.sh', '--wait'])).stdout).toContain(
    'finished',
  );
  expect(
    (await sandbox.run(['term', 'send', terminalId, 'echo a$((1))\necho b$((2))', '--wait'])).stdout,
  ).toMatch(/b\$\(\(2\)\)\na1\nb2/);

  const waited = await sandbox.run(['term', 'send', terminalId, 'sleep 1000', '--wait', '--timeout', '0.5']);
  expect(waited).toMatchObject({ code: 1, stderr: expect.stringContaining('still busy') });
  await sandbox.json(['term', 'key', terminalId, 'ctrl-c']);
  await expect.poll(async () => (await sandbox.json(['term', 'read', terminalId])).busy).toBe(false);
  await sandbox.json(['term', 'key', terminalId, 'up', 'backspace', 'x']);
  await expect
    .poll(async () => (await sandbox.run(['term', 'read', terminalId, '--lines', '1'])).stdout)
    .toMatch(/^[^\n]*sleep 100x\n$/);
  expect((await sandbox.run(['term', 'key', terminalId, 'hyper'])).stderr).toContain('no key called');
  expect((await sandbox.run(['term', 'read', 'nowhere'])).stderr).toContain('screen ls');
});
