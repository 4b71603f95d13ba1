import { describe, expect, test } from 'vitest';
import { Lab } from '../support/lab.ts';
import { lacks } from '../support/requirements.ts';

describe.skipIf(lacks('ssh', 'slurm', 'python'))('jobs on Slurm', () => {
  const lab = new Lab('slurm');
  const submissionsOf = async ({ id }) =>
    (await lab.cluster.run('squeue', '-h', '-t', 'all', '-o', '%j'))
      .split('\n')
      .filter((name) => name.startsWith(id));

  test('a host where Slurm answers is a cluster, with its partitions', async () => {
    const { backend, probe } = await lab.sandbox.json([
      'machine',
      'add',
      'lab',
      '--name',
      'hpc',
      '--ssh-config',
      lab.cluster.sshConfig,
    ]);
    expect(backend).toBe('slurm');
    expect(probe.slurm).toMatchObject({
      hasAccounting: false,
      partitions: [
        { name: 'main', isDefault: true, cores: 8, timeLimit: '1-00:00:00' },
        { name: 'urgent' },
        { name: 'closed' },
      ],
    });
  });

  test('a local figure traces back through a remote run to the raw data, and rebuilds and reproduces through it', async () => {
    const project = await lab.project({
      'raw.csv': '1\n2\n',
      'fit.py':
        'import os\nassert os.environ["SLURM_CPUS_PER_TASK"] == "2" and os.environ["STACK"] == "gcc/12"\nopen("fit.txt", "w").write(str(sum(map(int, open("clean.csv")))))',
    });
    using _module = lab.cluster.intercept('module', 'echo "$2" > ~/loaded');
    await project.cli('record', '--', 'sort -r raw.csv > clean.csv');
    const asked = [
      '--cpus',
      '2',
      '--time',
      '5m',
      '--module',
      'gcc/12',
      '--setup',
      'export STACK=$(cat ~/loaded)',
    ];
    const { arms } = await project.json('record', '--on', 'lab', ...asked, '--', 'python3', 'fit.py');
    await project.cli('record', '--', 'sed "s|.*|<svg>&</svg>|" fit.txt > figure.svg');
    expect(await project.json('trace', 'figure.svg')).toMatchObject({
      state: 'current',
      upstream: expect.arrayContaining(['fit.txt', 'fit.py', 'clean.csv', 'raw.csv']),
    });
    expect((await project.cli('trace', 'fit.txt')).stdout).toMatch(
      new RegExp(`Ran on +lab, .*slurm ${arms[0].schedulerId}\\b`),
    );

    project.write({ 'raw.csv': '1\n2\n4\n' });
    expect((await project.cli('stale')).stdout).toMatch(/figure\.svg/);
    expect((await project.json('rebuild')).runs).toHaveLength(3);
    expect(project.read('figure.svg')).toBe('<svg>7</svg>');

    const reproduction = await project.json('reproduce', 'figure.svg', '--yes');
    expect(reproduction).toMatchObject({ verdict: 'identical', changedVersions: [] });
    expect(reproduction.notes.map(({ code }) => code)).toContain('stepRanThere');
    expect(await lab.api.jobs.list({ projectId: project.projectId })).toMatchObject(
      Array(3).fill({ state: 'completed' }),
    );
    expect((await project.json('verify')).ok).toBe(true);
  });

  test('a grid of eight is one array, and only its failed arm is retried', async () => {
    const project = await lab.project({
      'train.sh': `[ "$1 $2" = "0.1 3" ] && mkdir ~/failed-once 2>/dev/null && exit 9
        echo $SLURM_ARRAY_JOB_ID > "model-$1-$2.txt"; echo "loss=$1 seed=$2"`,
    });
    const sweep = ['--sweep', 'rate=0.1,0.01', '--sweep', 'seed=1,2,3,4'];
    const { code, stdout } = await project.cli(
      'record',
      '--on',
      'lab',
      ...sweep,
      '--',
      'bash',
      'train.sh',
      '{rate}',
      '{seed}',
    );
    expect(code).toBe(1);
    expect(stdout).toMatch(/^arm +rate +seed +state +loss +seed\n0 +0\.1 +1 +completed +0\.1 +1\n/);
    expect(stdout).toMatch(/^2 +0\.1 +3 +failed +FAILED, exit code 9/m);

    const [listed] = await lab.api.jobs.list({ projectId: project.projectId });
    expect(listed.armStates).toEqual({ completed: 7, failed: 1 });
    const array = project.read('model-0.01-4.txt').trim();
    const { arms, state } = await project.json('job', 'retry', listed.id);
    expect(state).toBe('completed');
    expect(arms.map((arm) => arm.schedulerId.startsWith(`${array}_`))).toEqual([
      true,
      true,
      false,
      ...Array(5).fill(true),
    ]);
    expect(new Set(arms.map((arm) => arm.run)).size).toBe(8);
  });

  test('a job outlives the host and the connection, even during sbatch, and is submitted once', async () => {
    const { cluster } = lab;
    const project = await lab.project({ 'raw.csv': 'data' });
    const [gate, held] = [project.gate(), cluster.file('held')];
    using _slow = cluster.intercept(
      'sbatch',
      `/usr/bin/sbatch "$@" >${held}; while [ -e ${held} ]; do sleep 0.1; done; exec /usr/bin/squeue -h -n "\${3#*=}" -o %i`,
    );
    const job = await project.submit(`${gate.wait}; cp raw.csv result.csv`);
    await expect.poll(() => submissionsOf(job)).toHaveLength(1);
    await lab.killHost();
    cluster.wire.cut();
    await lab.startHost();
    await project.logShows(job, 'waiting');
    await cluster.run('rm', held);

    cluster.wire.isDown = true;
    cluster.wire.cut();
    await expect.poll(() => project.get(job)).toMatchObject({ problem: { code: 'machineUnreachable' } });
    await lab.killHost();
    gate.open();
    await expect.poll(() => cluster.run('squeue', '-h')).toBe('');
    cluster.wire.isDown = false;
    await lab.startHost();
    expect(await project.ended(job)).toMatchObject({ state: 'completed', problem: null });
    expect(project.read('result.csv')).toBe('data');
    expect(await submissionsOf(job)).toHaveLength(1);
  });

  test("a rejected, waiting, cancelled, pre-empted or oversized job shows Slurm's own state and reason", async () => {
    const project = await lab.project();
    const [rejected, waiting, greedy, running] = await Promise.all([
      project.submit('true', { resources: { partition: 'nonesuch' } }),
      project.submit('true', { resources: { partition: 'closed' } }),
      project.submit(['python3', '-c', 'import time; held = b"x" * 150_000_000; time.sleep(300)'], {
        resources: { memory: '60M' },
      }),
      project.submit('echo begun | tee part.txt; sleep 300'),
    ]);
    expect((await project.ended(rejected)).arms[0]).toMatchObject({
      state: 'rejected',
      reason: expect.stringContaining('invalid partition'),
    });
    await expect
      .poll(async () => (await project.get(waiting)).arms[0])
      .toMatchObject({ state: 'queued', reason: 'PartitionDown' });
    await project.logShows(running, 'begun');
    for (const { id } of [waiting, running]) {
      await lab.api.jobs.cancel({ projectId: project.projectId, jobId: id });
    }
    expect((await project.ended(waiting)).arms[0]).toMatchObject({
      state: 'cancelled',
      outputs: [],
      notes: [],
    });
    expect((await project.ended(running)).arms[0]).toMatchObject({
      schedulerState: 'CANCELLED',
      outputs: ['part.txt'],
    });
    expect((await project.ended(greedy)).arms[0]).toMatchObject({ state: 'outOfMemory' });

    const humble = await project.submit('echo begun; sleep 300');
    await project.logShows(humble, 'begun');
    await lab.cluster.run('sbatch', '-p', 'urgent', '-c', '8', '-o', '/dev/null', '--wrap', 'true');
    expect((await project.ended(humble)).arms[0]).toMatchObject({
      state: 'preempted',
      schedulerState: 'PREEMPTED',
    });
  });

  test('with no sacct, a job that squeue has forgotten is known by its own report', async () => {
    const project = await lab.project();
    using _forgetful = lab.cluster.intercept('squeue', 'exec /usr/bin/squeue "${@/--states=all/--noheader}"');
    const jobs = await Promise.all(
      ['exit 4', 'touch made', 'kill -KILL $PPID'].map((command) => project.run(command)),
    );
    expect(jobs.map(({ arms: [arm] }) => [arm.state, arm.exitCode])).toEqual([
      ['failed', 4],
      ['completed', 0],
      ['unknown', undefined],
    ]);
  });
});
