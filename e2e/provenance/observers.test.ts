import { execFileSync } from 'node:child_process';
import { symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { updateSettings } from '../../main/settings/settings-store.ts';
import { lacks } from '../support/requirements.ts';
import { Sandbox } from '../support/sandbox.ts';
import { AgentShell, codes, everythingIn, paths, read, record, shell } from './support.ts';

const ANALYSIS = {
  'data/raw.csv': '1\n2\n',
  'helper.py': 'NAME = "ra" + "w"\n',
  'run.py': `from pathlib import Path
import helper, os
with (Path("data") / (helper.NAME + ".csv")).open() as source:
    Path("part").write_text(source.read())
os.replace("part", "out.txt")
`,
};

describe.skipIf(lacks('strace', 'python'))('with strace', () => {
  test('sees through a virtual environment, a compiled module, a computed path and a rename', async () => {
    const sandbox = new Sandbox();
    sandbox.write(ANALYSIS);
    execFileSync('python3', ['-m', 'venv', '--without-pip', 'tools'], {
      cwd: sandbox.project,
      env: sandbox.env,
    });
    for (const _pass of ['source', 'compiled']) {
      const run = await record(sandbox, ['tools/bin/python', 'run.py']);
      expect(run.inputs).toMatchObject([
        { path: 'helper.py', role: 'code', evidence: 'observed' },
        { path: 'run.py', role: 'code', evidence: 'observed' },
        { path: 'data/raw.csv', role: 'data', evidence: 'observed' },
      ]);
      expect(run).toMatchObject({
        outputs: [{ path: 'out.txt' }],
        deletions: [],
        folders: [],
        blindSpots: [],
        outsideReads: [],
      });
      expect(run.environment?.interpreters[0].path).toContain('tools/bin/python');
    }
  });

  test.skipIf(lacks('make', 'cc'))('follows make and a compiled program in another folder', async () => {
    const sandbox = new Sandbox();
    sandbox.write({
      'sub/in.txt': 'x',
      'sub/copy.c':
        '#include <stdio.h>\nint main(){FILE*o=fopen("t","w");fputc(fgetc(fopen("in.txt","r")),o);fclose(o);return rename("t","out.txt");}',
      'sub/Makefile': 'copy: copy.c\n\tcc -o copy copy.c\n',
    });
    const build = await record(sandbox, ['make', '-C', 'sub']);
    expect([paths(build.inputs), paths(build.outputs)]).toEqual([
      ['sub/Makefile', 'sub/copy.c'],
      ['sub/copy'],
    ]);
    await shell(sandbox, 'cd sub; ./copy; true');
    expect(
      await sandbox.json(['trace', 'out.txt'], { cwd: path.join(sandbox.project, 'sub') }),
    ).toMatchObject({
      inputs: [{ path: 'sub/copy', role: 'code' }, { path: 'sub/in.txt' }],
      upstream: ['sub/copy', 'sub/in.txt', 'sub/Makefile', 'sub/copy.c'],
    });
  });

  test.skipIf(lacks('r', 'pandas'))(
    'marks exactly the descendants in a shell, Python and R pipeline',
    async () => {
      const sandbox = new Sandbox();
      sandbox.write({
        'raw.csv': 'x\n2\n1\n',
        'other.csv': 'y\n',
        'double.py': 'import pandas\n(pandas.read_csv("clean.csv") * 2).to_csv("double.csv", index=False)\n',
        'mean.R': 'library(splines)\nwriteLines(format(mean(read.csv("double.csv")$x)), "mean.txt")\n',
      });
      await shell(sandbox, 'cat raw.csv | grep . > clean.csv');
      await shell(sandbox, 'cp other.csv aside.csv');
      const python = await record(sandbox, ['python3', 'double.py']);
      const r = await record(sandbox, ['Rscript', 'mean.R']);
      const version = execFileSync('python3', ['-c', 'import pandas; print(pandas.__version__)'], {
        env: sandbox.env,
      });
      expect(python.environment?.packages).toContainEqual({
        language: 'Python',
        name: 'pandas',
        version: String(version).trim(),
      });
      expect(r.environment?.interpreters).toMatchObject([{ name: 'R' }]);
      expect(r.environment?.packages.map(({ name }) => name)).toContain('splines');
      expect(await sandbox.json(['stale'])).toEqual([]);

      sandbox.write({ 'raw.csv': 'x\n2\n5\n' });
      const { code, stdout } = await sandbox.run(['stale', '--json']);
      expect(code).toBe(1);
      expect(JSON.parse(stdout)).toEqual([
        { path: 'clean.csv', because: ['raw.csv'] },
        { path: 'double.csv', because: ['clean.csv', 'raw.csv'] },
        { path: 'mean.txt', because: ['double.csv', 'raw.csv'] },
      ]);
    },
  );

  test('keeps the version that an edit in place read, and records moves and deletions', async () => {
    const sandbox = new Sandbox();
    const large = 'a'.repeat(2_000_000);
    sandbox.write({ 't.txt': 'old\n', 'gone.txt': 'bye', 'd/m.txt': 'm', 'large.dat': large });
    const run = await shell(sandbox, 'sed -i s/old/new/ t.*; rm gone.txt; mv d e; echo x > tmp; rm tmp');
    expect(paths(run.inputs)).toEqual(['d/m.txt', 't.txt']);
    expect(paths(run.outputs)).toEqual(['e/m.txt', 't.txt']);
    expect(paths(run.deletions)).toEqual(['d/m.txt', 'gone.txt']);
    expect(run.renames).toEqual([{ from: 'd/m.txt', to: 'e/m.txt' }]);
    await record(sandbox, [
      'python3',
      '-c',
      'n = "lar" + "ge.dat"; t = open(n).read(); open(n, "w").write(t[:1])',
    ]);
    expect(await sandbox.json(['stale'])).toEqual([]);
    for (const file of ['t.txt', 'gone.txt', 'large.dat']) await sandbox.json(['restore', file, '1']);
    expect([read(sandbox, 't.txt'), read(sandbox, 'gone.txt'), read(sandbox, 'large.dat') === large]).toEqual(
      ['old\n', 'bye', true],
    );
  });

  test('a new file in a folder that was read through puts the result out of date', async () => {
    const sandbox = new Sandbox();
    sandbox.write({ 'in/a.csv': 'a', 'in/b.csv': 'b' });
    await shell(sandbox, 'cat in/*.csv > all.txt');
    sandbox.write({ 'in/notes.md': 'not data' });
    expect((await sandbox.json(['trace', 'all.txt'])).state).toBe('current');
    sandbox.write({ 'in/c.csv': 'c' });
    expect(await sandbox.json(['trace', 'all.txt'])).toMatchObject({ state: 'stale', because: ['in'] });
  });

  test('takes any name, and hashes but never copies what a link brings in from outside', async () => {
    const sandbox = new Sandbox();
    const names = ['a b', 'q"u\'o', 'new\nline', '酶动力学', '<a>, "b\\', 'sep\u2028arator'].sort();
    sandbox.write(Object.fromEntries(names.map((name) => [`in/${name}`, name])));
    const outside = path.join(sandbox.home, 'far.csv');
    writeFileSync(outside, 'FAR-AWAY-BYTES');
    symlinkSync(outside, path.join(sandbox.project, 'link.csv'));
    const run = await shell(sandbox, 'mkdir out; cp in/* out/; wc link.csv > n');
    expect(paths(run.inputs)).toEqual([...names.map((name) => `in/${name}`), 'link.csv']);
    expect(paths(run.outputs)).toEqual(['n', ...names.map((name) => `out/${name}`)]);
    expect(everythingIn(path.join(sandbox.project, '.benchtop'), sandbox.stateDir)).not.toContain('FAR-AWAY');
    expect((await sandbox.json(['verify'])).ok).toBe(true);
  });

  test('eight runs at once each get their own outputs', async () => {
    const sandbox = new Sandbox();
    const numbers = [1, 2, 3, 4, 5, 6, 7, 8];
    sandbox.write(Object.fromEntries(numbers.map((n) => [`in${n}`, `${n}`])));
    const barrier = 'until set -- out?; [ $# = 8 ]; do sleep 0.05; done';
    const runs = await Promise.all(numbers.map((n) => shell(sandbox, `cp in${n} out${n}; ${barrier}`)));
    expect(runs).toMatchObject(
      numbers.map((n) => ({
        inputs: [{ path: `in${n}` }],
        outputs: [{ path: `out${n}`, ambiguous: false }],
      })),
    );
    expect(await sandbox.json(['verify'])).toMatchObject({ ok: true, records: 8 });
  });

  test('stands aside for a program that it would break', async () => {
    const run = await shell(new Sandbox(), 'strace -o /dev/null true && echo ok > out');
    expect(codes(run.blindSpots)).toEqual(['straceWouldInterfere']);
    expect(run.outputs).toMatchObject([{ path: 'out', evidence: 'inferred' }]);
  });
});

describe.skipIf(lacks('python'))('without strace', () => {
  function untraced() {
    const sandbox = new Sandbox();
    updateSettings(sandbox.stateDir, { observeWithStrace: false });
    return sandbox;
  }

  test("observes Python's own opens, and still runs the user's sitecustomize", async () => {
    const sandbox = untraced();
    sandbox.write(ANALYSIS);
    writeFileSync(path.join(sandbox.home, 'sitecustomize.py'), 'print("mine")');
    sandbox.env.PYTHONPATH = sandbox.home;
    const run = await record(sandbox, ['python3', 'run.py']);
    expect(paths(run.inputs)).toEqual(['data/raw.csv', 'helper.py', 'run.py']);
    expect(run.outputs).toMatchObject([{ path: 'out.txt', evidence: 'observed' }]);
    expect(codes(run.blindSpots)).toEqual(['observerOff']);
    expect((await sandbox.run(['run', 'log', run.id])).stdout).toBe('mine\n');
  });

  test('labels what is inferred and what is declared', async () => {
    const sandbox = untraced();
    sandbox.write({
      'go.sh': 'sort a.csv b* > out.csv; cp out.csv copy; rm old',
      'a.csv': 'a',
      'b.csv': 'b',
      old: '',
    });
    const run = await record(
      sandbox,
      ['sh', 'go.sh'],
      ['--input', 'b.csv', '--output', 'copy', '--output', 'absent'],
    );
    const labelled = [...run.inputs, ...run.outputs, ...(run.deletions ?? [])].map(
      (edge) => `${edge.path} ${edge.evidence}`,
    );
    expect(labelled).toEqual([
      'go.sh inferred',
      'a.csv inferred',
      'b.csv declared',
      'copy declared',
      'out.csv inferred',
      'old inferred',
    ]);
    expect(codes(run.blindSpots)).toContain('declaredFileMissing');
  });

  test('never guesses which of two runs made a write', async () => {
    await using agent = new AgentShell(untraced());
    const first = await agent.start('until [ -e b ]; do sleep 0.02; done; echo > a');
    const second = await agent.start('echo > b; until [ -e a ]; do sleep 0.02; done');
    for (const run of await Promise.all([first.finished, second.finished])) {
      expect(run.outputs).toMatchObject([
        { path: 'a', ambiguous: true },
        { path: 'b', ambiguous: true },
      ]);
    }
  });
});
