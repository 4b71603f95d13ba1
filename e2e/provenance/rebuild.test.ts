import { execFileSync } from 'node:child_process';
import {
  chmodSync,
  cpSync,
  existsSync,
  mkdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { isAlive } from '../../main/platform/processes.ts';
import { lacks } from '../support/requirements.ts';
import { Sandbox } from '../support/sandbox.ts';
import { judged, RAW, recordPipeline, stalePaths } from './pipeline.ts';
import { ledgerOf, paths, read, shell } from './support.ts';

const states = ({ steps }: { steps: { state: string }[] }) => steps.map(({ state }) => state);

describe.skipIf(lacks('strace'))('rebuild', () => {
  test.skipIf(lacks('python', 'r', 'bubblewrap'))(
    'runs only the descendants of changed data, and the result then reproduces',
    async () => {
      const sandbox = new Sandbox();
      await recordPipeline(sandbox);
      sandbox.write({ 'raw.csv': `${RAW}4,9.0\n` });
      expect(await stalePaths(sandbox)).toEqual(['fit.txt', 'out/scaled.csv', 'sorted.csv']);

      const plan = await sandbox.run(['rebuild', '--dry-run']);
      expect(plan.stdout).toMatch(/3 steps.*sort.*because of raw.csv.*scale.py.*fit.R/s);
      expect(read(sandbox, 'fit.txt')).toBe('20.5\n');

      const { runs } = await sandbox.json(['rebuild']);
      const listed = await sandbox.json(['run', 'ls']);
      expect(listed.map(({ runId }) => runId).slice(0, -4)).toEqual(runs.toReversed());
      expect([runs.length, read(sandbox, 'fit.txt')]).toEqual([3, '23.2\n']);
      expect(await stalePaths(sandbox)).toEqual([]);
      expect((await sandbox.json(['rebuild'])).runs).toEqual([]);

      expect(await sandbox.json(['reproduce', 'fit.txt'])).toMatchObject({
        verdict: 'identical',
        outputs: ['sorted.csv', 'out/scaled.csv', 'fit.txt'].map((file) => ({
          path: file,
          verdict: 'identical',
        })),
        changedVersions: [],
        notes: [],
      });
      expect((await sandbox.json(['trace', 'fit.txt'])).reproduction.verdict).toBe('identical');
      expect((await sandbox.json(['verify'])).ok).toBe(true);
    },
  );

  test('stops where a result comes out the same, and makes only what is named or missing', async () => {
    const sandbox = new Sandbox();
    sandbox.write({ a: '2\n1\n' });
    for (const source of ['sort a > b', 'cat b b > c', 'cp a d']) await shell(sandbox, source);
    sandbox.write({ a: '1\n2\n' });
    expect(states(await sandbox.json(['rebuild', 'c']))).toEqual(['done', 'skipped']);
    expect(await stalePaths(sandbox)).toEqual(['d']);

    for (const file of ['b', 'c']) rmSync(path.join(sandbox.project, file));
    expect(states(await sandbox.json(['rebuild', 'c']))).toEqual(['done', 'done']);
    expect(read(sandbox, 'c')).toBe('1\n2\n1\n2\n');
    expect((await sandbox.run(['rebuild', 'a'])).stderr).toContain('No recorded run made a');
  });

  test('keeps a result that was edited by hand, and refuses where it cannot', async () => {
    const sandbox = new Sandbox();
    sandbox.write({ a: 'one' });
    await shell(sandbox, 'cp a b');
    sandbox.write({ a: 'two', b: 'by hand' });
    expect((await judged(sandbox, 'stale')).result).toEqual([{ path: 'b', because: ['a'], edited: true }]);

    await sandbox.run(['storage', '--restrict', 'b']);
    expect(await sandbox.run(['rebuild'])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('Move it aside'),
    });
    await sandbox.run(['storage', '--unrestrict', 'b']);
    expect((await sandbox.run(['rebuild'])).stderr).toContain('b was edited by hand');
    expect(read(sandbox, 'b')).toBe('two');
    await sandbox.json(['restore', 'b', '2']);
    expect(read(sandbox, 'b')).toBe('by hand');
  });

  test('applies an edit in place once, and is not put off by a log that runs add to', async () => {
    const sandbox = new Sandbox();
    sandbox.write({ raw: 'x\n', 'edit.sed': 's/x/xx/' });
    const edit = 'sed -i -f edit.sed table; echo edited >> run.log';
    await shell(sandbox, 'cp raw table; echo copied >> run.log');
    await shell(sandbox, edit);
    sandbox.write({ 'edit.sed': 's/x/xy/' });
    expect((await sandbox.json(['rebuild'])).runs).toHaveLength(1);
    expect(read(sandbox, 'table')).toBe('xy\n');
    sandbox.write({ raw: 'ax\n' });
    expect((await sandbox.json(['rebuild'])).runs).toHaveLength(2);
    expect([read(sandbox, 'table'), await stalePaths(sandbox)]).toEqual(['axy\n', []]);
    expect(read(sandbox, 'run.log')).toBe('copied\nedited\nedited\ncopied\nedited\n');
  });

  test('what a command carries over from its last pass does not keep it out of date', async () => {
    const sandbox = new Sandbox();
    sandbox.write({
      text: 'one',
      'typeset.sh': 'old=$(cat aux); wc -c text > aux; echo "$old" | cat text - > paper',
    });
    for (const source of ['sh typeset.sh', 'sh typeset.sh', 'bash typeset.sh']) await shell(sandbox, source);
    sandbox.write({ text: 'three' });
    expect((await sandbox.json(['rebuild'])).runs).toHaveLength(1);
    expect(await stalePaths(sandbox)).toEqual([]);
  });

  test('a step that comes out empty for want of its piped input leaves the earlier result', async () => {
    const sandbox = new Sandbox();
    sandbox.write({ words: 'a\n' });
    const piped = [
      '-c',
      'echo a | "$@"',
      'sh',
      ...sandbox.command,
      'record',
      '--',
      'grep -f words > found; true',
    ];
    execFileSync('sh', piped, { cwd: sandbox.project, env: sandbox.env, stdio: 'ignore' });
    sandbox.write({ words: 'a\nb\n' });
    expect((await sandbox.run(['rebuild'])).stderr).toContain('what was piped into it');
    expect([read(sandbox, 'found'), await stalePaths(sandbox)]).toEqual(['a\n', ['found']]);
  });

  test('a failed step leaves the earlier result, still out of date, and shows its output', async () => {
    const sandbox = new Sandbox();
    sandbox.write({ 'make.sh': 'echo whole' });
    await shell(sandbox, 'sh make.sh > b');
    await shell(sandbox, 'cp b c');
    sandbox.write({ 'make.sh': 'echo half; echo no such column >&2; exit 3' });
    const { code, stderr, result } = await judged(sandbox, 'rebuild');
    expect([code, states(result), read(sandbox, 'b')]).toEqual([1, ['failed', 'waiting'], 'whole\n']);
    expect(stderr).toMatch(/no such column.*exit code 3/s);
    expect(await stalePaths(sandbox)).toEqual(['b', 'c']);
  });

  test('can be cancelled, ends the children of its step, and admits one rebuild at a time', async () => {
    const sandbox = new Sandbox();
    const pidFile = path.join(sandbox.root, 'pid');
    sandbox.write({ 'make.sh': 'echo whole' });
    await shell(sandbox, 'sh make.sh > b');
    sandbox.write({ 'make.sh': `sleep 1000 & echo $! > ${pidFile}.new; mv ${pidFile}.new ${pidFile}; wait` });
    const { child, finished } = sandbox.start(['rebuild']);
    await expect.poll(() => existsSync(pidFile)).toBe(true);
    expect((await sandbox.run(['rebuild'])).stderr).toContain('already being rebuilt');
    child.kill('SIGINT');
    expect(await finished).toMatchObject({ code: 1, stderr: expect.stringContaining('Cancelled') });
    await expect.poll(() => isAlive(Number(readFileSync(pidFile, 'utf8')))).toBe(false);
    expect(read(sandbox, 'b')).toBe('whole\n');
  });

  test("a record that was altered counts as another machine's, whatever id it bears", async () => {
    const sandbox = new Sandbox();
    sandbox.write({ a: 'one' });
    await shell(sandbox, 'cp a b');
    writeFileSync(
      ledgerOf(sandbox),
      readFileSync(ledgerOf(sandbox), 'utf8').replaceAll('cp a b', 'touch planted'),
    );
    sandbox.write({ a: 'two' });
    expect((await sandbox.run(['rebuild'])).stderr).toMatch(/touch planted.*--yes/s);
    expect(existsSync(path.join(sandbox.project, 'planted'))).toBe(false);
  });

  test("a copy never rebuilds into the original, and another machine's commands need agreement", async () => {
    const sandbox = new Sandbox();
    sandbox.write({ a: 'one', 'fixed.sh': `cp ${sandbox.project}/a ${sandbox.project}/c` });
    await shell(sandbox, `cd ${sandbox.project} && cp a b`);
    await shell(sandbox, 'sh fixed.sh');
    sandbox.write({ a: 'two' });
    const cwd = path.join(sandbox.root, 'copy');
    cpSync(sandbox.project, cwd, { recursive: true });
    const elsewhere = { cwd, env: { BENCHTOP_STATE_DIR: sandbox.folder('other-state') } };

    expect((await sandbox.run(['rebuild', '--yes'], elsewhere)).stderr).toContain('fixed.sh names');
    expect((await sandbox.run(['rebuild', 'b'], elsewhere)).stderr).toMatch(/another machine.*--yes/s);
    expect(readFileSync(path.join(cwd, 'b'), 'utf8')).toBe('one');
    await sandbox.json(['rebuild', '--yes', 'b'], elsewhere);
    expect([readFileSync(path.join(cwd, 'b'), 'utf8'), read(sandbox, 'b')]).toEqual(['two', 'one']);
  });

  test.skipIf(lacks('git'))('git is no step, so a checkout is not repeated over later work', async () => {
    const sandbox = new Sandbox();
    sandbox.write({ raw: 'one', notes: 'x', 'fit.sh': 'cat raw > out' });
    const save = 'git add . && git -c user.name=t -c user.email=t@example.org commit -qm save';
    await shell(sandbox, `git init -q && ${save}`);
    sandbox.write({ 'fit.sh': 'a draft' });
    expect((await shell(sandbox, 'git checkout -q .')).outputs).toEqual([]);
    expect(paths((await shell(sandbox, `sh fit.sh && ${save}`)).inputs)).toEqual(['fit.sh', 'raw']);
    sandbox.write({ raw: 'two' });
    expect((await sandbox.json(['rebuild'])).runs).toHaveLength(1);
    expect([read(sandbox, 'raw'), read(sandbox, 'out')]).toEqual(['two', 'two']);
    await sandbox.json(['restore', 'fit.sh', '1']);
    expect(read(sandbox, 'fit.sh')).toBe('a draft');

    await shell(sandbox, 'git checkout -q fit.sh && sh fit.sh');
    expect(await stalePaths(sandbox)).toEqual([]);
    expect(paths((await shell(sandbox, 'git clone -q . fetched')).outputs)).toContain('fetched/raw');
  });

  test('a step starts without its old results, so it neither skips them nor adds to them', async () => {
    const sandbox = new Sandbox();
    sandbox.write({ a: '1\n', b: 'b\n' });
    mkdirSync(path.join(sandbox.project, 'there'));
    await shell(sandbox, '[ -e cached ] || cp a cached; mkdir new && cp a new/copy && cp a there/copy');
    for (const source of ['cat a >> all', 'cat b >> all']) await shell(sandbox, source);
    chmodSync(path.join(sandbox.project, 'cached'), 0o600);
    rmSync(path.join(sandbox.project, 'there'), { recursive: true });
    sandbox.write({ a: '2\n' });
    await sandbox.json(['rebuild']);
    const made = ['cached', 'new/copy', 'there/copy', 'all'].map((file) => read(sandbox, file));
    expect([made, await stalePaths(sandbox)]).toEqual([['2\n', '2\n', '2\n', '2\nb\n'], []]);
    expect(statSync(path.join(sandbox.project, 'cached')).mode & 0o777).toBe(0o600);
  });

  test('a result that is no longer made is put back, unless a later step would gather it', async () => {
    const sandbox = new Sandbox();
    sandbox.write({ a: '1\n2\n' });
    await shell(sandbox, 'mkdir -p parts; split -l1 a parts/p; split -l1 a loose');
    await shell(sandbox, 'cat parts/* > joined');
    sandbox.write({ a: '3\n' });
    expect((await sandbox.run(['rebuild'])).stderr).toContain('did not make looseab again');
    expect([read(sandbox, 'joined'), read(sandbox, 'looseab')]).toEqual(['3\n', '2\n']);
  });

  test('a file that a later step replaced keeps that version', async () => {
    const sandbox = new Sandbox();
    sandbox.write({ a: 'one', style: 'polished' });
    for (const source of ['cp a table; cp a figure', 'cat style > figure']) await shell(sandbox, source);
    sandbox.write({ a: 'two' });
    await sandbox.json(['rebuild']);
    expect([read(sandbox, 'table'), read(sandbox, 'figure')]).toEqual(['two', 'polished']);
    expect(await stalePaths(sandbox)).toEqual([]);
  });
});
