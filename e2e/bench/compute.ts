import { randomBytes } from 'node:crypto';
import { appendFileSync } from 'node:fs';
import path from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { isUnderWay } from '../../shared/domain/job.ts';
import { Cluster } from '../support/cluster.ts';
import { until } from '../support/until.ts';
import { type Benchmark, millisecondsOf } from './benchmark.ts';

const JOBS = 200;
const INTERVAL_SECONDS = 1;
const INTERVALS = 20;
const INPUT_MEGABYTES = 1024;

export const compute: Benchmark = {
  name: 'compute',
  async run(bench) {
    const sandbox = bench.sandbox();
    const cluster = await Cluster.start({ slurm: true });
    bench.defer(() => cluster[Symbol.asyncDispose]());
    const { api } = await sandbox.serve();
    await api.machines.add({ host: 'lab', sshConfig: cluster.sshConfig, intervalSeconds: INTERVAL_SECONDS });
    const { id: projectId } = await api.projects.open({ path: sandbox.project });
    const submit = async (command: string, resources = {}) => {
      const request = { projectId, machine: 'lab', command, resources };
      return api.jobs.submit({ ...request, approved: (await api.jobs.plan(request)).digest });
    };
    const untilAll = async (isSo) => {
      while (!(await api.jobs.list({ projectId })).every(isSo)) await setTimeout(200);
    };

    for (let part = 0; part < INPUT_MEGABYTES / 64; part += 1) {
      appendFileSync(path.join(sandbox.project, 'large.bin'), randomBytes(64 * 2 ** 20));
    }
    const runOnLarge = async () => {
      const before = cluster.wire.sentBytes;
      const milliseconds = await millisecondsOf(async () => {
        await submit('wc -c large.bin');
        await untilAll((job) => !isUnderWay(job));
      });
      const [{ id: jobId }] = await api.jobs.list({ projectId });
      const { state, sentBytes } = await api.jobs.get({ projectId, jobId });
      if (state !== 'completed') throw new Error(`the job ended as ${state}`);
      return {
        sentBytes,
        wireBytes: cluster.wire.sentBytes - before,
        seconds: (milliseconds / 1000).toFixed(1),
      };
    };
    const [first, again] = [await runOnLarge(), await runOnLarge()];

    for (let count = 0; count < JOBS; count += 1) await submit(`echo ${count}`, { partition: 'closed' });
    await untilAll(({ state }) => state !== 'sending');
    using queries = cluster.count('squeue', 'sacct', 'scontrol', 'sinfo');
    await until(() => queries().length > 0);
    await setTimeout(INTERVALS * INTERVAL_SECONDS * 1000);
    const asked = queries().filter(
      (time, _at, [start]) => time < start + INTERVALS * INTERVAL_SECONDS,
    ).length;
    const followed = (await api.jobs.list({ projectId })).filter(({ state }) => state === 'queued').length;

    return [
      {
        what: `Scheduler queries in ${INTERVALS} intervals`,
        value: asked,
        unit: '',
        atMost: INTERVALS,
        detail: `while following ${followed} jobs`,
      },
      {
        what: 'Of an unchanged 1 GB input, sent again',
        value: again.sentBytes / 1000,
        unit: 'kB',
        atMost: 0,
        detail: `${again.seconds} s for the job, against ${first.seconds} s the first time`,
      },
      {
        what: 'All that went to the machine for that job',
        value: again.wireBytes / 1000,
        unit: 'kB',
        detail: `against ${(first.wireBytes / 1e6).toFixed(0)} MB the first time`,
      },
    ];
  },
};
