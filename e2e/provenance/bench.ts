import { execFileSync } from 'node:child_process';
import { mkdirSync, truncateSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { findProgram } from '../../main/platform/processes.ts';
import { sha256Of } from '../../main/provenance/store/ledger-line.ts';
import { ProjectRecords } from '../../main/provenance/store/project-records.ts';
import {
  type Bench,
  type Benchmark,
  medians,
  millisecondsOf,
  ratio,
  type Result,
} from '../bench/benchmark.ts';
import type { Sandbox } from '../support/sandbox.ts';
import { AgentShell, shell } from './support.ts';

const PLOT = `import matplotlib
matplotlib.use("Agg")
import matplotlib.pyplot as plt, pandas
table = pandas.read_csv("data.csv")
table.plot.scatter("x", "y")
plt.savefig("plot.png", dpi=200)
`;

function timed(sandbox: Sandbox, [program, ...args]: string[]) {
  const env = { ...sandbox.env, DVC_NO_ANALYTICS: '1', DVC_SITE_CACHE_DIR: sandbox.folder('dvc') };
  return () =>
    millisecondsOf(() => execFileSync(program, args, { cwd: sandbox.project, env, stdio: 'pipe' }));
}

export const recording: Benchmark = {
  name: 'record',
  async run(bench) {
    const sandbox = bench.sandbox();
    const rows = Array.from({ length: 20_000 }, (_, x) => `${x},${Math.sin(x)}\n`);
    sandbox.write({ 'plot.py': PLOT, 'data.csv': `x,y\n${rows.join('')}` });
    const script = ['python3', 'plot.py'];
    const contenders = [
      timed(sandbox, [...sandbox.command, 'record', '--', ...script]),
      timed(sandbox, script),
    ];
    const stale = timed(sandbox, [...sandbox.command, 'stale']);
    const dvc = findProgram('dvc', process.env);
    if (!dvc) {
      const [ours, bare, value] = await medians(7, ...contenders, stale);
      return [
        ratio('record, against the bare script', ours, bare, 1.5),
        { what: 'stale', value, unit: 'ms', detail: 'dvc is not on PATH' },
      ];
    }
    for (const setUp of [
      'init --no-scm',
      'config core.check_update false',
      'stage add -n plot -d plot.py -d data.csv -o plot.png python3 plot.py',
    ]) {
      await timed(sandbox, [dvc, ...setUp.split(' ')])();
    }
    const [ours, bare, repro, status, theirStatus] = await medians(
      7,
      ...contenders,
      timed(sandbox, [dvc, 'repro', '-f']),
      stale,
      timed(sandbox, [dvc, 'status']),
    );
    return [
      ratio('record, against the bare script', ours, bare, 1.5),
      ratio('record, against dvc repro -f', ours, repro, 1),
      ratio('stale, against dvc status', status, theirStatus, 1 / 3),
    ];
  },
};

async function agentOverhead(sandbox: Sandbox, what: string): Promise<Result> {
  await using agent = new AgentShell(sandbox);
  const [ours, bare] = await medians(
    21,
    () => millisecondsOf(() => agent.run('echo hi')),
    timed(sandbox, ['bash', '-c', 'echo hi']),
  );
  return { what, value: ours - bare, unit: 'ms', atMost: 100 };
}

/** One real run, and copies of its record that each name a file of their own. */
async function projectOfSize(bench: Bench, size: number) {
  const sandbox = bench.sandbox();
  sandbox.write({ 'raw.csv': '1' });
  const template = await shell(sandbox, 'cp raw.csv result.csv');
  using records = new ProjectRecords({ root: sandbox.project, stateDir: sandbox.stateDir });
  for (let batch = 0; batch < size / 1000; batch += 1) {
    mkdirSync(path.join(sandbox.project, `d${batch}`));
    const runs = Array.from({ length: 1000 }, (_, position) => {
      const file = `d${batch}/${position}.txt`;
      writeFileSync(path.join(sandbox.project, file), file);
      const outputs = [{ ...template.outputs[0], path: file, sha256: sha256Of(file), size: file.length }];
      return { ...template, id: `run_${batch}_${position}`, outputs };
    });
    records.append(runs.map((run) => ({ type: 'run', run, stored: [] })));
  }
  const { api } = await sandbox.serve();
  const { id: projectId } = await api.projects.open({ path: sandbox.project });
  return {
    sandbox,
    trace: () => millisecondsOf(() => api.provenance.trace({ projectId, path: 'd0/500.txt' })),
    page: () => millisecondsOf(() => api.runs.list({ projectId })),
  };
}

export const agentCommand: Benchmark = {
  name: 'agent-command',
  async run(bench) {
    const sandbox = bench.sandbox();
    sandbox.write({ large: '' });
    truncateSync(path.join(sandbox.project, 'large'), 2 ** 31);
    const overhead = await agentOverhead(sandbox, "Added to an agent's trivial command");
    const readLarge = () => millisecondsOf(() => shell(sandbox, 'head -c 1 large > out'));
    const first = await readLarge();
    return [overhead, ratio('A 2 GB input again, against the first time', await readLarge(), first)];
  },
};

export const manyRuns: Benchmark = {
  name: 'many-runs',
  async run(bench) {
    const small = await projectOfSize(bench, 1000);
    const large = await projectOfSize(bench, 100_000);
    const [trace, smallTrace, page, smallPage] = await medians(
      21,
      large.trace,
      small.trace,
      large.page,
      small.page,
    );
    return [
      ratio('trace with 100,000 files and runs, against 1,000', trace, smallTrace, 2),
      ratio('A page of 100,000 runs, against 1,000', page, smallPage, 2),
      await agentOverhead(large.sandbox, 'Added to a trivial command among 100,000 files'),
    ];
  },
};

export const PROVENANCE_BENCHMARKS: readonly Benchmark[] = [recording, agentCommand, manyRuns];
