import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import {
  existsSync,
  mkdirSync,
  readdirSync,
  renameSync,
  statSync,
  symlinkSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { createServer } from 'node:http';
import path from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { findProgram } from '../../main/platform/processes.ts';
import { lacks } from '../support/requirements.ts';
import { Sandbox } from '../support/sandbox.ts';
import { judged } from './pipeline.ts';
import { codes, everythingIn, read, record, shell } from './support.ts';

const reproduce = async (sandbox: Sandbox, ...args: string[]) =>
  (await judged(sandbox, 'reproduce', ...args)).result;
const stampOf = (sandbox: Sandbox, file: string) => statSync(path.join(sandbox.project, file)).ctimeMs;

const scratchFolders = (sandbox: Sandbox) =>
  readdirSync(sandbox.env.TMPDIR).filter((name) => name.startsWith('benchtop'));

describe.skipIf(lacks('strace', 'bubblewrap', 'python'))('reproduce', () => {
  test('an unseeded script is different, and what it made can be looked at', async () => {
    const sandbox = new Sandbox();
    sandbox.write({
      'draw.py': 'import random\nopen("draw.txt", "w").write(f"n 1\\nmean {random.random()}\\n")',
    });
    await record(sandbox, ['python3', 'draw.py']);
    const { code, result } = await judged(sandbox, 'reproduce', 'draw.txt');
    expect([code, result.verdict, result.outputs[0].difference.line]).toEqual([1, 'different', 2]);

    const { api } = await sandbox.serve();
    const { id: projectId } = await api.projects.open({ path: sandbox.project });
    const made = await api.provenance.version({
      projectId,
      path: 'draw.txt',
      sha256: result.outputs[0].sha256,
    });
    expect(await made.text()).toContain(result.outputs[0].difference.now);
    expect(await sandbox.json(['history', 'draw.txt'])).toHaveLength(1);
  });

  test.skipIf(lacks('pandas', 'r'))('figures that differ only in dates and ids are equivalent', async () => {
    const sandbox = new Sandbox();
    sandbox.write({
      'plot.py': `import gzip, random, matplotlib.pyplot as plt
plt.plot([1, 2, 4], "o")
for name in ["a.pdf", "a.svg", "a.png"]: plt.savefig(name)
gzip.open("a.gz", "wt").write("same")
plt.plot([random.random()], "x")
plt.savefig("noisy.pdf")`,
      'plot.R': 'pdf("b.pdf"); plot(1:3); invisible(dev.off())',
    });
    mkdirSync(path.join(sandbox.home, '.config/matplotlib'), { recursive: true });
    writeFileSync(path.join(sandbox.home, '.config/matplotlib/matplotlibrc'), 'axes.grid: True');
    await record(sandbox, ['Rscript', 'plot.R']);
    const { endedAt } = await record(sandbox, ['python3', 'plot.py']);
    // The dates in these files count whole seconds.
    await expect.poll(Date.now).toBeGreaterThan(Date.parse(endedAt) + 1000);

    const { code, result } = await judged(sandbox, 'reproduce', 'a.pdf');
    expect([code, result.verdict]).toEqual([0, 'equivalent']);
    expect(result.outputs).toMatchObject([
      { path: 'a.gz', verdict: 'equivalent' },
      { path: 'a.pdf', verdict: 'equivalent', allowances: ['dates'], needed: true },
      { path: 'a.png', verdict: 'identical' },
      { path: 'a.svg', verdict: 'equivalent', allowances: ['dates', 'ids'] },
      { path: 'noisy.pdf', verdict: 'different', needed: false },
    ]);
    expect((await reproduce(sandbox, 'b.pdf')).verdict).toBe('equivalent');
  });

  test('uses the recorded inputs, and leaves the project alone though its path is written out', async () => {
    const sandbox = new Sandbox();
    const { project } = sandbox;
    sandbox.write({
      'in "1"\n数.txt': 'one',
      'copy.py': `import shutil\nshutil.copy('${project}/in "1"\\n数.txt', '${project}/new/out')`,
    });
    await shell(sandbox, `cd ${project} && mkdir new && python3 ${project}/copy.py`);
    sandbox.write({ 'in "1"\n数.txt': 'two', 'copy.py': 'raise SystemExit(1)' });
    const stamp = stampOf(sandbox, 'new/out');
    expect(await reproduce(sandbox, 'new/out')).toMatchObject({
      verdict: 'identical',
      sandbox: 'bubblewrap',
      notes: [],
    });
    expect(stampOf(sandbox, 'new/out')).toBe(stamp);
    expect(scratchFolders(sandbox)).toEqual([]);

    const cwd = path.join(sandbox.root, 'moved here');
    renameSync(project, cwd);
    expect((await sandbox.json(['reproduce', 'new/out'], { cwd })).verdict).toBe('identical');
    expect(existsSync(project)).toBe(false);
  });

  test.skipIf(lacks('git'))(
    'a push, a deletion outside and a look at credentials have no effect',
    async () => {
      const sandbox = new Sandbox();
      const git = (...args: string[]) =>
        execFileSync('git', args, { cwd: sandbox.project, env: sandbox.env, stdio: 'pipe' }).toString();
      const remote = sandbox.folder('remote');
      const victim = path.join(sandbox.home, 'thesis.txt');
      git('init', '--bare', remote);
      git('init');
      git(
        '-c',
        'user.name=Test',
        '-c',
        'user.email=test@example.org',
        'commit',
        '--allow-empty',
        '-m',
        'first',
      );
      const secrets = [sandbox.stateDir, sandbox.folder('home/.ssh')].map((folder) =>
        path.join(folder, 'key'),
      );
      await shell(
        sandbox,
        `git log --format=%s > out; cat ${secrets.join(' ')} >> out; rm -f ${victim}; git push ${remote} HEAD:refs/heads/x`,
      );
      git('-C', remote, 'branch', '-D', 'x');
      for (const file of [victim, ...secrets]) writeFileSync(file, 'precious');

      const result = await reproduce(sandbox, 'out');
      expect([result.verdict, codes(result.notes)]).toEqual([
        'identical',
        expect.arrayContaining(['stepEndedDifferently']),
      ]);
      expect([git('-C', remote, 'branch'), existsSync(victim)]).toEqual(['', true]);
    },
  );

  test('has no network unless it is allowed', async () => {
    const sandbox = new Sandbox();
    const server = createServer((_request, response) => response.end('data')).listen(0, '127.0.0.1');
    onTestFinished(() => void server.close());
    await once(server, 'listening');
    sandbox.write({
      'fetch.py': `import urllib.request as r\nr.urlretrieve("http://127.0.0.1:${server.address().port}", "got")`,
    });
    await record(sandbox, ['python3', 'fetch.py']);
    await shell(sandbox, 'wc -c got > size');
    const offline = await reproduce(sandbox, 'size');
    expect(offline).toMatchObject({
      verdict: 'failed',
      outputs: [{ verdict: 'failed' }, { verdict: 'identical' }],
      log: expect.stringContaining('URLError'),
    });
    expect(codes(offline.notes)).toEqual(['stepEndedDifferently', 'outputNotMade', 'recordedVersionUsed']);
    expect((await reproduce(sandbox, 'size', '--network')).verdict).toBe('identical');
  });

  test('uses the environment that was active, and names the packages whose versions differ', async () => {
    const sandbox = new Sandbox();
    execFileSync('python3', ['-m', 'venv', '--without-pip', 'env'], {
      cwd: sandbox.project,
      env: sandbox.env,
    });
    const site = `env/lib/${readdirSync(path.join(sandbox.project, 'env/lib'))[0]}/site-packages`;
    sandbox.write({
      [`${site}/solver.py`]: 'ROOT = 1.4142135',
      [`${site}/solver-1.0.dist-info/top_level.txt`]: 'solver',
      'solve.py': 'import solver\nopen("root.txt", "w").write(str(solver.ROOT))',
    });
    const activated = { PATH: `${sandbox.project}/env/bin:${sandbox.env.PATH}` };
    await sandbox.run(['record', '--', 'python3', 'solve.py'], { env: activated });
    sandbox.write({ [`${site}/solver.py`]: 'ROOT = 1.41421356' });
    renameSync(
      ...(['1.0', '2.0'].map((version) => `${sandbox.project}/${site}/solver-${version}.dist-info`) as [
        string,
        string,
      ]),
    );

    const { stdout } = await sandbox.run(['reproduce', 'root.txt']);
    expect(stdout).toMatch(/root.txt: different.*solver +1.0 then, 2.0 now/s);
    expect((await reproduce(sandbox, 'root.txt', '--tolerance', '1e-6')).verdict).toBe('equivalent');
  });

  test.skipIf(lacks('make', 'cc'))(
    'follows make, a compiled program, links, an edit in place and background work',
    async () => {
      const sandbox = new Sandbox();
      sandbox.write({
        'data/real': 'b\na\n',
        'src/say.c': 'int puts(const char *); int main(void) { puts("c"); }',
        'src/Makefile': 'say: say.c\n\tcc -o say say.c\n',
      });
      symlinkSync('data/real', path.join(sandbox.project, 'alias'));
      symlinkSync(sandbox.folder('elsewhere'), path.join(sandbox.project, 'results'));
      await record(sandbox, ['make', '-C', 'src']);
      await shell(sandbox, '(src/say; cat alias) > list');
      await shell(sandbox, 'sed -i s/a/aa/ list');
      await shell(sandbox, '(sleep 0.3; sort list > results/sorted) >/dev/null 2>&1 &');
      await expect
        .poll(async () => (await sandbox.run(['trace', 'results/sorted'])).stdout)
        .toContain('current');
      const stamp = stampOf(sandbox, 'results/sorted');
      const result = await reproduce(sandbox, 'results/sorted');
      expect([result.verdict, result.runs.length, stampOf(sandbox, 'results/sorted')]).toEqual([
        'identical',
        4,
        stamp,
      ]);
    },
  );

  test('reads a large input in place, names one that is lost, and keeps restricted lines out of the ledger', async () => {
    const sandbox = new Sandbox();
    sandbox.write({ large: 'head' });
    truncateSync(path.join(sandbox.project, 'large'), 101 * 2 ** 20);
    await shell(sandbox, 'head -c 4 large > start');
    await sandbox.run(['storage', '--restrict', 'patients']);
    await shell(sandbox, 'echo "$((6 * 7))-private $RANDOM$RANDOM" > patients');
    expect((await reproduce(sandbox, 'start')).verdict).toBe('identical');
    expect((await reproduce(sandbox, 'patients')).verdict).toBe('different');
    expect(everythingIn(path.join(sandbox.project, '.benchtop'))).not.toContain('42-private');

    sandbox.write({ large: 'replaced' });
    expect(await sandbox.run(['reproduce', 'start'])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('version of large'),
    });
  });

  test('follows no link that a command leaves, out of the scratch folder', async () => {
    const sandbox = new Sandbox();
    const secret = path.join(sandbox.folder('home/.ssh'), 'key');
    writeFileSync(secret, 'precious');
    await shell(sandbox, `if [ -d .benchtop ]; then echo a > out; else ln -s ${secret} out; fi`);
    expect((await reproduce(sandbox, 'out')).outputs).toMatchObject([{ verdict: 'failed', sha256: null }]);
  });

  test('shows progress through the API, is cancelled there, and runs only what was agreed', async () => {
    const sandbox = new Sandbox();
    await shell(sandbox, 'echo a > out; [ -d .benchtop ] || { echo waiting; sleep 1000; }');
    const { api } = await sandbox.serve();
    const { id: projectId } = await api.projects.open({ path: sandbox.project });
    const wish = { projectId, kind: 'reproduce' as const, paths: ['out'] };
    await expect(api.replays.start({ ...wish, agreed: [] })).rejects.toThrow('plan');
    for (let time = 0; time < 2; time += 1) await api.replays.start({ ...wish, id: 'once' });
    await expect
      .poll(() => api.replays.list({ projectId }))
      .toMatchObject([{ log: 'waiting\n', steps: [{ state: 'running' }] }]);
    expect((await api.replays.cancel({ projectId, id: 'once' })).state).toBe('cancelled');
    expect(scratchFolders(sandbox)).toEqual([]);
    expect((await api.provenance.trace({ projectId, path: 'out' })).reproduction).toBeNull();
  });

  test('a link leads where it did, a work folder is there, and a repointed link is a change', async () => {
    const sandbox = new Sandbox();
    sandbox.write({ 'v1/data': 'one', 'v2/data': 'two' });
    await shell(sandbox, 'mkdir work; ln -s v1 latest');
    await shell(sandbox, 'cp latest/data work/draft && cat work/draft > out && rm work/draft');
    await shell(sandbox, 'ln -sfn v2 latest');
    expect((await judged(sandbox, 'stale')).result).toEqual([{ path: 'out', because: ['latest'] }]);
    expect((await reproduce(sandbox, 'out')).verdict).toBe('identical');
    await sandbox.json(['rebuild']);
    expect([read(sandbox, 'out'), (await judged(sandbox, 'stale')).result]).toEqual(['two', []]);
  });

  test('a glob meets the files that it met then, and a new subfolder is a change', async () => {
    const sandbox = new Sandbox();
    sandbox.write({ 'people/a/x.csv': '1\n', 'people/b/x.csv': '2\n', 'people/README': '' });
    await shell(sandbox, 'mkdir parts; cat people/*/x.csv | split -l1 - parts/p');
    await shell(sandbox, 'rm parts/pab');
    await shell(sandbox, 'cat parts/* > out');
    expect((await reproduce(sandbox, 'out')).verdict).toBe('identical');
    expect((await sandbox.json(['trace', 'out'])).state).toBe('current');
    sandbox.write({ 'people/c/x.csv': '3\n' });
    expect((await sandbox.json(['trace', 'out'])).because).toContain('people');
  });

  test.skipIf(lacks('make'))('a run of make that had only some of its targets to make', async () => {
    const sandbox = new Sandbox();
    sandbox.write({ a: 'one', b: 'one', Makefile: 'all: a.out b.out\n%.out: %\n\tcp $< $@\n' });
    await record(sandbox, ['make']);
    sandbox.write({ b: 'two' });
    expect((await record(sandbox, ['make'])).outputs).toHaveLength(1);
    expect((await reproduce(sandbox, 'b.out')).verdict).toBe('identical');
  });

  test.skipIf(lacks('git'))('a clone finds its folder free', async () => {
    const sandbox = new Sandbox();
    sandbox.write({ a: 'one' });
    await shell(
      sandbox,
      'git init -q && git add a && git -c user.name=t -c user.email=t@example.org commit -qm a',
    );
    await shell(sandbox, 'git clone -q . fetched && cp fetched/a out');
    expect((await reproduce(sandbox, 'out')).verdict).toBe('identical');
  });
});

test.skipIf(lacks('python'))(
  'with no sandbox and no strace it asks first, and rewrites the path',
  async () => {
    const sandbox = new Sandbox();
    const programs = sandbox.folder('programs');
    for (const name of ['python3', 'mkfifo']) {
      symlinkSync(String(findProgram(name, sandbox.env)), path.join(programs, name));
    }
    sandbox.env.PATH = programs;
    const { project } = sandbox;
    sandbox.write({
      a: 'one',
      'copy.py': `open("${project}/b", "w").write(open("${project}/a").read() + " from ${project}")`,
    });
    await record(sandbox, ['python3', path.join(project, 'copy.py')]);
    sandbox.write({ a: 'two' });
    const stamp = stampOf(sandbox, 'b');

    expect(await sandbox.run(['reproduce', 'b'])).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/copy.py.*no sandbox.*--yes/s),
    });
    expect(await reproduce(sandbox, 'b', '--yes')).toMatchObject({
      verdict: 'equivalent',
      sandbox: null,
      outputs: [{ allowances: ['paths'] }],
    });
    expect([stampOf(sandbox, 'b'), read(sandbox, 'a')]).toEqual([stamp, 'two']);
  },
);
