import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, truncateSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { killTree } from '../../main/platform/processes.ts';
import { quoteArguments } from '../../main/platform/shell.ts';
import { lacks } from '../support/requirements.ts';
import { Sandbox } from '../support/sandbox.ts';
import { ACTOR, AgentShell, codes, everythingIn, paths, read, shell } from './support.ts';

const WAIT_FOR_GO = 'until [ -e go ] || [ ! -d "$HOME" ]; do sleep 0.05; done';

function inShell(sandbox: Sandbox, source: string) {
  const script = `benchtop() { ${quoteArguments(sandbox.command)} "$@"; }; ${source}`;
  return spawnSync('bash', ['-c', script], { cwd: sandbox.project, env: sandbox.env, encoding: 'latin1' });
}

function appears(sandbox: Sandbox, file: string) {
  return expect.poll(() => existsSync(path.join(sandbox.project, file))).toBe(true);
}

describe.skipIf(lacks('strace'))('benchtop record', () => {
  test('passes on input, bytes, both streams and the exit code', () => {
    const source = `printf '\\377\\0x' | benchtop record -- sh -c 'cat; echo oops > /dev/stderr; exit 7'`;
    expect(inShell(new Sandbox(), source)).toMatchObject({
      status: 7,
      stdout: '\xff\0x',
      stderr: expect.stringMatching(/^oops\nbenchtop: What was piped.*\n$/),
    });
  });

  test('loses nothing to a slow reader, and ends when its reader does', () => {
    const source = 'benchtop record -- seq 200000 | (sleep 0.6; wc -l); benchtop record -- yes | head -1';
    expect(inShell(new Sandbox(), source).stdout).toBe('200000\ny\n');
  });

  test("records the caller's redirections", async () => {
    const sandbox = new Sandbox();
    sandbox.write({ a: '2\n1\n' });
    inShell(sandbox, 'benchtop record -- sort < a > b');
    expect(await sandbox.json(['trace', 'b'])).toMatchObject({ state: 'current', upstream: ['a'] });
  });

  test('a log that the caller adds to is no result, which a rebuild would empty', async () => {
    const sandbox = new Sandbox();
    sandbox.write({ a: 'one\n' });
    const { stderr } = inShell(
      sandbox,
      'benchtop record -- sh -c "cp a b; echo done" >> log; echo more >> log',
    );
    expect(stderr).toContain('The output was added to log');
    sandbox.write({ a: 'two\n' });
    await sandbox.json(['rebuild']);
    expect([read(sandbox, 'b'), read(sandbox, 'log')]).toEqual(['two\n', 'done\nmore\n']);
  });

  test('passes on a signal, shows the run while it lasts, and names a missing program', async () => {
    const sandbox = new Sandbox();
    const { child, finished } = sandbox.start([
      'record',
      '--',
      'sh',
      '-c',
      `echo begun; touch ready; ${WAIT_FOR_GO}`,
    ]);
    await appears(sandbox, 'ready');
    const [{ runId, status }] = await sandbox.json(['run', 'ls']);
    expect(status).toBe('running');
    await expect.poll(() => sandbox.json(['run', 'log', runId])).toMatchObject({ text: 'begun\n' });
    child.kill('SIGTERM');
    expect((await finished).code).toBe(143);
    expect(await sandbox.json(['run', 'ls'])).toMatchObject([{ runId, status: 'interrupted' }]);
    expect(await sandbox.run(['record', '--', 'no-such-program'])).toMatchObject({
      code: 127,
      stderr: expect.stringContaining('no program named'),
    });
  });

  test('keeps the head and the tail of a long log', async () => {
    const sandbox = new Sandbox();
    const run = await shell(sandbox, 'seq 300000; echo Traceback');
    const { text } = await sandbox.json(['run', 'log', run.id]);
    expect(text).toMatch(/^1\n2\n[^]*bytes left out[^]*300000\nTraceback\n$/);
    expect(text.length).toBeLessThan(140_000);
  });

  test('returns before a background child, and adds its work later', async () => {
    const sandbox = new Sandbox();
    const run = await shell(sandbox, `echo 1 > early; (${WAIT_FOR_GO}; echo 2 > late) >/dev/null 2>&1 &`);
    expect([paths(run.outputs), codes(run.blindSpots)]).toEqual([['early'], ['stillRunning']]);
    sandbox.write({ go: '' });
    await expect
      .poll(() => sandbox.json(['run', 'ls']))
      .toMatchObject([{ runId: run.id, outputs: ['early', 'late'] }]);
    expect((await sandbox.json(['trace', 'late'])).run.blindSpots).toEqual([]);
  });

  test('enters a run that outlived its recorder, with its exit code', async () => {
    const sandbox = new Sandbox();
    sandbox.write({ in: 'x' });
    const { child } = sandbox.start([
      'record',
      '--',
      'sh',
      '-c',
      `touch ready; ${WAIT_FOR_GO}; cp in out; exit 4`,
    ]);
    await appears(sandbox, 'ready');
    child.kill('SIGKILL');
    sandbox.write({ go: '' });
    await expect
      .poll(() => sandbox.json(['run', 'ls']))
      .toMatchObject([{ exitCode: 4, outputs: ['out', 'ready'] }]);
    expect(await sandbox.json(['trace', 'out'])).toMatchObject({
      upstream: ['in'],
      run: { blindSpots: [{ code: 'endNotSeen' }] },
    });
  });

  test('a fault in recording leaves the command alone, and the run is entered once it is mended', async () => {
    const sandbox = new Sandbox();
    sandbox.write({ '.benchtop/objects': 'a file where the folder should be' });
    const outcome = await sandbox.run(['record', '--', 'sh', '-c', 'echo hi; echo 1 > out']);
    expect(outcome).toMatchObject({
      code: 0,
      stdout: 'hi\n',
      stderr: expect.stringContaining('Recording failed'),
    });
    inShell(sandbox, 'rm .benchtop/objects');
    expect(await sandbox.json(['trace', 'out'])).toMatchObject({ state: 'current', run: { exitCode: 0 } });
  });

  test('stores no credential, secret file, restricted file or oversized file', async () => {
    const sandbox = new Sandbox();
    sandbox.env.LAB_API_KEY = 'hidden-variable-value';
    sandbox.write({
      '.env': 'hidden-dotenv',
      'Patients/p.csv': 'hidden-patient',
      big: 'hidden-big'.repeat(200_000),
    });
    await sandbox.json(['storage', '--restrict', 'patients/', '--max-size', '1']);
    const run = await shell(
      sandbox,
      'echo $LAB_API_KEY; : --password hidden-flag; cat .env Patients/p.csv big | wc > n',
    );
    expect(paths(run.inputs)).toEqual(['.env', 'Patients/p.csv', 'big']);
    expect(run.masked).toBe(true);
    expect(everythingIn(path.join(sandbox.project, '.benchtop'), sandbox.stateDir)).not.toContain('hidden-');
  });

  test('does not hash a 20 GB file for a glance at it', async () => {
    const sandbox = new Sandbox();
    sandbox.write({ huge: '' });
    truncateSync(path.join(sandbox.project, 'huge'), 20 * 2 ** 30);
    expect(codes((await shell(sandbox, 'head -c 1 huge')).blindSpots)).toEqual(['readsNotHashed']);
  });

  test.skipIf(lacks('git'))('reads the git revision and leaves the repository alone', async () => {
    const sandbox = new Sandbox();
    const git = (...args: string[]) =>
      String(execFileSync('git', args, { cwd: sandbox.project, env: sandbox.env })).trim();
    git('init', '-qb', 'work');
    git('-c', 'user.name=t', '-c', 'user.email=t@example.org', 'commit', '-qm', 'start', '--allow-empty');
    git('pack-refs', '--all');
    const before = everythingIn(path.join(sandbox.project, '.git'));
    const run = await shell(sandbox, 'git log > log.txt');
    expect(run).toMatchObject({
      inputs: [],
      environment: { git: { revision: git('rev-parse', 'HEAD'), branch: 'work' } },
    });
    expect(everythingIn(path.join(sandbox.project, '.git'))).toBe(before);
  });

  test('results that share many reasons do not each list them all', async () => {
    const sandbox = new Sandbox();
    const inputs = (text: string) =>
      Object.fromEntries(Array.from({ length: 101 }, (_, n) => [`in/${n}`, text]));
    sandbox.write(inputs('old'));
    await shell(sandbox, 'cat in/* > out');
    sandbox.write(inputs('new'));
    expect(JSON.parse((await sandbox.run(['stale', '--json'])).stdout)[0].because).toHaveLength(100);
    expect((await sandbox.json(['trace', 'out'])).because).toHaveLength(101);
  });
});

describe.skipIf(lacks('strace'))("an agent's shell", () => {
  test('records commands and edits under their turn', async () => {
    const sandbox = new Sandbox();
    await using agent = new AgentShell(sandbox);
    const script = path.join(sandbox.project, 'go.sh');
    sandbox.write({ 'go.sh': 'echo 1' });
    await agent.recorder.beforeEdit(sandbox.project, [script]);
    sandbox.write({ 'go.sh': '[[ -n $BASH ]] && echo 2 > out' });
    await agent.recorder.afterEdit(sandbox.project, [script], ACTOR);
    await agent.run('. go.sh');
    expect(await sandbox.json(['trace', 'out'])).toMatchObject({
      run: { session: 'ses_1' },
      upstream: ['go.sh'],
    });
    expect((await sandbox.json(['trace', 'go.sh'])).writtenBy).toEqual(ACTOR);
    expect(await sandbox.json(['history', 'go.sh'])).toMatchObject([
      { source: 'outside' },
      { source: 'agent' },
    ]);
  });

  test('lets a stopped command clean up, since the tracer is outside its group', async () => {
    const sandbox = new Sandbox();
    await using agent = new AgentShell(sandbox);
    const { pid, finished } = await agent.start(
      `trap 'echo saved > out; exit 1' TERM; touch ready; ${WAIT_FOR_GO}`,
    );
    await appears(sandbox, 'ready');
    killTree(pid, 'SIGTERM');
    expect(paths((await finished).outputs)).toEqual(['out', 'ready']);
    expect(read(sandbox, 'out')).toBe('saved\n');
  });
});
