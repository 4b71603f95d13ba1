import { randomBytes } from 'node:crypto';
import { chmodSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { BANNER, PASSPHRASE } from '../support/cluster.ts';
import { Lab } from '../support/lab.ts';
import { lacks } from '../support/requirements.ts';

describe.skipIf(lacks('ssh', 'python'))('jobs over SSH', () => {
  const lab = new Lab('ssh');
  const remote = (...parts) => path.join(lab.cluster.home, 'benchtop-jobs', ...parts);

  test('record --on sends what a script needs, prints its output, and exits as it did', async () => {
    const project = await lab.project({
      'code/fit.py':
        'from tools import double\nopen("out/fit.txt", "w").write(double(open("raw.csv").read()))\nprint("fitted")\nraise SystemExit(3)',
      'code/tools.py': 'def double(text): return text * 2',
      'raw.csv': 'x\n',
      'out/old.txt': '',
      'private.txt': 'not named',
    });
    const { code, stdout, stderr } = await project.cli(
      'record',
      '--on',
      'lab',
      '--',
      'python3',
      'code/fit.py',
    );
    expect({ code, stdout }).toEqual({ code: 3, stdout: 'fitted\n' });
    expect(stderr).toMatch(/Run on lab.*Time limit: 1h.*Cost ceiling.*raw\.csv.*failed \(exit code 3\)/s);
    expect(stderr).not.toMatch(new RegExp(`private|${BANNER.slice(0, 10)}`));
    expect(project.read('out/fit.txt')).toBe('x\nx\n');

    const { run, inputs } = await project.json('trace', 'out/fit.txt');
    expect(run).toMatchObject({ exitCode: 3, remote: { machine: 'lab', backend: 'ssh' } });
    expect(run.environment).toMatchObject({ platform: process.platform, interpreters: [{ name: 'Python' }] });
    expect(inputs.map((input) => `${input.path} ${input.evidence}`)).toEqual([
      'code/fit.py observed',
      'code/tools.py observed',
      'raw.csv observed',
    ]);
    await expect.poll(() => readdirSync(remote('jobs'))).toEqual([]);
  });

  test('names with spaces, quotes and $(…) stay text, in files, folders, arguments and grids', async () => {
    const odd = `it's "$(touch pwned)" \`id\` \\n 数据;*`;
    const project = await lab.project({ [`${odd}/-${odd}.txt`]: 'content' });
    const job = await project.run(['cp', '--', `-${odd}.txt`, '{name}.out'], {
      folder: odd,
      grid: { name: [odd, '$HOME'] },
    });
    expect(job.arms.map((arm) => arm.outputs)).toEqual([[`${odd}/${odd}.out`], [`${odd}/$HOME.out`]]);
    expect(project.read(`${odd}/${odd}.out`)).toBe('content');
    expect(await lab.cluster.run('find', lab.cluster.root, project.root, '-name', 'pwned')).toBe('');
    await expect(project.submit('echo {name}', { grid: { name: ['$(id)'] } })).rejects.toThrow(
      'read as shell code',
    );
  });

  test('each arm of a sweep gets its own inputs, and a new file in a declared folder is noticed', async () => {
    const project = await lab.project({
      'a/1.csv': '',
      'b/2.csv': '',
      'env.sh': '[ $# = 0 ] && export WORD=set',
    });
    const more = { grid: { sample: ['a', 'b'] }, inputs: ['{sample}'], resources: { setup: '. ./env.sh' } };
    await project.run('echo $WORD */* > {sample}.txt', more);
    expect([project.read('a.txt'), project.read('b.txt')]).toEqual(['set a/1.csv\n', 'set b/2.csv\n']);
    project.write({ 'b/3.csv': '' });
    expect(await lab.api.provenance.stale({ projectId: project.projectId })).toEqual([
      { path: 'b.txt', because: ['b'] },
    ]);
  });

  test('a transfer cut short either way is done again, and an unchanged input is not sent twice', async () => {
    const { wire } = lab.cluster;
    const [data, project] = [randomBytes(4_000_000), await lab.project()];
    project.write({ 'big.bin': data });
    const gate = project.gate();
    const before = wire.connections;
    wire.cutAfter = 1_000_000;
    const job = await project.submit(`${gate.wait}; cat big.bin > copy.bin`);
    await project.logShows(job, 'waiting');
    wire.cutAfter = 1_000_000;
    gate.open();
    expect(await project.ended(job)).toMatchObject({ state: 'completed', sentBytes: data.length });
    expect(readFileSync(path.join(project.root, 'copy.bin')).equals(data)).toBe(true);
    expect(wire.connections - before).toBeGreaterThanOrEqual(2);

    const sent = wire.sentBytes;
    expect(await project.run('wc -c big.bin')).toMatchObject({ state: 'completed', sentBytes: 0 });
    expect(wire.sentBytes - sent).toBeLessThan(200_000);

    const kept = remote('inputs', job.plan.files[0].sha256);
    chmodSync(kept, 0o600);
    writeFileSync(kept, 'rotten');
    const damaged = await project.run('wc -c big.bin');
    expect(damaged.arms[0]).toMatchObject({
      state: 'failed',
      reason: expect.stringContaining('big.bin was damaged'),
    });
    await lab.api.jobs.retry({ projectId: project.projectId, jobId: damaged.id });
    expect(await project.ended(damaged)).toMatchObject({ state: 'completed', sentBytes: data.length });
  });

  test('a fetched file replaces an earlier result, and never a local change or a git hook', async () => {
    const project = await lab.project({ 'notes.txt': 'mine' });
    await project.run('echo 1 | tee a.txt b.txt');
    const gate = project.gate();
    const job = await project.submit(
      `${gate.wait}; mkdir -p .git/hooks; ln -s /etc/hostname link; echo 2 | tee a.txt b.txt c.txt notes.txt .git/hooks/pre-commit`,
    );
    project.write({ 'b.txt': 'edited', 'c.txt': 'new' });
    gate.open();
    const [{ notes }] = (await project.ended(job)).arms;
    expect(['a', 'b', 'c', 'notes'].map((name) => project.read(`${name}.txt`))).toEqual([
      '2\n',
      'edited',
      'new',
      'mine',
    ]);
    expect(project.read(`b.${job.id}.txt`)).toBe('2\n');
    expect(['.git', 'link'].filter((name) => existsSync(path.join(project.root, name)))).toEqual([]);
    expect(notes.map(({ code }) => code)).toEqual(['jobOutputsLeft', ...Array(3).fill('jobOutputSetAside')]);
  });

  test('a job stops at its time limit or when cancelled, with its children, and one that vanishes is unknown', async () => {
    const project = await lab.project();
    const forever = 'echo part > {n}.txt; sleep 300 & echo "pids $PPID $$ $!"; wait';
    const [late, cancelled, lost] = await Promise.all(
      ['1s', '1h', '1h'].map((time, n) => project.submit(forever.replace('{n}', n), { resources: { time } })),
    );
    const pidsOf = async (job) => {
      await project.logShows(job, 'pids');
      return (await project.log(job)).match(/\d+/g).map(Number);
    };
    const [, , child] = await pidsOf(cancelled);
    expect((await project.cli('job', 'cancel', cancelled.id)).stdout).toContain('Cancelling');
    const [keeper, , orphan] = await pidsOf(lost);
    process.kill(keeper, 'SIGKILL');

    expect((await project.ended(late)).arms[0]).toMatchObject({ state: 'timeout', outputs: ['0.txt'] });
    expect((await project.ended(cancelled)).arms[0]).toMatchObject({
      state: 'cancelled',
      outputs: ['1.txt'],
    });
    expect(existsSync(`/proc/${child}/cwd`)).toBe(false);
    const [unknown] = (await project.ended(lost)).arms;
    expect(unknown).toMatchObject({ state: 'unknown', outputs: [], notes: [{ code: 'jobOutputsUnlisted' }] });
    expect(unknown.exitCode).toBeUndefined();
    await expect.poll(() => existsSync(`/proc/${orphan}/cwd`)).toBe(false);
  });

  test('stopping a rebuild cancels its job, and puts the earlier result back', async () => {
    const project = await lab.project({ 'step.sh': 'echo first > result.txt' });
    await project.run('bash step.sh');
    project.write({ 'step.sh': 'sleep 300' });
    const { child, finished } = lab.sandbox.start(['rebuild'], { cwd: project.root });
    const latest = async () => (await lab.api.jobs.list({ projectId: project.projectId }))[0].state;
    await expect.poll(latest).toBe('running');
    child.kill('SIGINT');
    expect((await finished).code).toBe(1);
    await expect.poll(latest).toBe('cancelled');
    expect(project.read('result.txt')).toBe('first\n');
  });

  test('nothing leaves without an approval of that very plan, and restricted data needs its own', async () => {
    const project = await lab.project({
      'patients/a.csv': 'secret row',
      'run.sh': 'wc -l patients/a.csv > n.txt',
    });
    project.write({ '.benchtop/storage.json': '{"version":1,"restricted":["patients"]}' });
    const request = { projectId: project.projectId, machine: 'lab', command: 'bash run.sh' };
    const { digest, files } = await lab.api.jobs.plan(request);
    const sent = lab.cluster.wire.sentBytes;
    const refused = await project.cli('record', '--on', 'lab', '--yes', '--', 'bash', 'run.sh');
    expect(refused).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('Restricted data would leave this machine: patients/a.csv'),
    });
    await expect(
      project.submit('true', { resources: { price: 2, time: '90m' }, maxCost: 2.5 }),
    ).rejects.toThrow('could cost $3.00');
    project.write({ 'run.sh': 'cat patients/a.csv > n.txt' });
    const restricted = ['patients/a.csv'];
    await expect(lab.api.jobs.submit({ ...request, approved: digest, restricted })).rejects.toThrow(
      'changed since the plan',
    );
    expect(existsSync(remote('inputs', files[0].sha256))).toBe(false);
    expect(lab.cluster.wire.sentBytes - sent).toBeLessThan(1000);

    const { arms } = await project.run('bash run.sh', { restricted });
    const ledger = path.join(project.root, '.benchtop/ledger');
    const lines = readFileSync(path.join(ledger, readdirSync(ledger)[0]), 'utf8')
      .trim()
      .split('\n');
    expect(lines.flatMap((line) => JSON.parse(line).record ?? [])).toMatchObject([
      { kind: 'computePlan', target: 'lab', dataClass: 'restricted' },
      { kind: 'approval', by: { kind: 'person' } },
      { kind: 'approval', scope: expect.stringContaining('patients/a.csv') },
      { kind: 'computeResult', status: 'completed', run: arms[0].run },
    ]);
    await lab.api.machines.clean({ name: 'lab' });
    expect([...readdirSync(remote('inputs')), ...readdirSync(remote('jobs'))]).toEqual([]);
  });

  test("a jump host's secret is asked for once, and kept nowhere", async () => {
    const { api, cluster, sandbox } = lab;
    const choice = { host: 'behind', backend: 'ssh', sshConfig: cluster.sshConfig, intervalSeconds: 0.3 };
    expect(await api.machines.suggest({ sshConfig: cluster.sshConfig })).toEqual(['lab', 'locked', 'behind']);
    await expect(api.machines.add(choice)).rejects.toThrow('wants you to sign in');
    const adding = api.machines.add({ ...choice, mayAsk: true });
    await expect.poll(() => api.machines.prompts()).toMatchObject([{ kind: 'secret', machine: 'behind' }]);
    await api.machines.answer({ id: (await api.machines.prompts())[0].id, secret: PASSPHRASE });
    expect((await adding).probe).toMatchObject({ python: expect.stringMatching(/^3\./), slurm: null });

    const project = await lab.project();
    expect((await project.run('true', { machine: 'behind' })).state).toBe('completed');
    await expect(cluster.run('grep', '-rlF', PASSPHRASE, sandbox.root)).rejects.toMatchObject({ code: 1 });
    await api.machines.remove({ name: 'behind' });
    await expect(api.machines.add(choice)).rejects.toThrow('wants you to sign in');
  });

  test('an unreachable host, a changed key and an unknown key are each named, and no job is made', async () => {
    const { cluster, api } = lab;
    const project = await lab.project();
    cluster.wire.isDown = true;
    cluster.wire.cut();
    await expect(project.submit('true')).rejects.toThrow('lab cannot be reached');
    cluster.wire.isDown = false;

    writeFileSync(cluster.knownHosts, `lab ${cluster.makeKey('former')}`);
    await expect(project.submit('true', { mayAsk: true })).rejects.toThrow(
      /host key of lab has changed.*SHA256:/,
    );
    writeFileSync(cluster.knownHosts, '');
    await expect(project.submit('true')).rejects.toThrow('not one that you have accepted');
    expect(readFileSync(cluster.knownHosts, 'utf8')).toBe('');
    expect(await api.jobs.list({ projectId: project.projectId })).toEqual([]);
    await expect(api.machines.add({ host: '-oProxyCommand=id' })).rejects.toThrow('is not a host');

    const probing = api.machines.probe({ name: 'lab', mayAsk: true });
    await expect
      .poll(() => api.machines.prompts())
      .toMatchObject([{ kind: 'hostKey', text: expect.stringContaining('SHA256:') }]);
    await api.machines.answer({ id: (await api.machines.prompts())[0].id, secret: 'yes' });
    expect((await probing).problem).toBeNull();
  });
});
