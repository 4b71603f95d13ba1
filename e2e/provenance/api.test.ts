import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { lacks } from '../support/requirements.ts';
import { Sandbox } from '../support/sandbox.ts';
import { AgentShell, paths } from './support.ts';

test.skipIf(lacks('python'))(
  "the example gives R's estimates, with their provenance, and keeps the user's edits",
  async () => {
    const { api } = await new Sandbox().serve();
    const { project, figure, report } = await api.examples.run({ name: 'puromycin' });
    const projectId = project.id;
    const text = readFileSync(path.join(project.path, report), 'utf8');
    expect(text).toContain('| Treated | 12 | 212.7 ± 6.9 | 0.0641 ± 0.0083 | 10.9 |');
    expect(text).toContain('| Untreated | 11 | 160.3 ± 6.5 | 0.0477 ± 0.0078 | 9.8 |');
    const { run, inputs } = await api.provenance.trace({ projectId, path: figure });
    expect(paths(inputs)).toEqual(['fit.py', 'puromycin.csv']);
    expect((await api.runs.log({ projectId, runId: String(run?.id) })).text).toContain('Vmax = 212.7');

    const table = path.join(project.path, 'puromycin.csv');
    const original = readFileSync(table, 'utf8');
    writeFileSync(table, original.replace('76', 'seventy'));
    expect(paths(await api.provenance.stale({ projectId }))).toEqual([figure, report]);
    await expect(api.examples.run({ name: 'puromycin' })).rejects.toThrow(
      'line 2: "seventy" is not a number',
    );
    expect(await (await api.provenance.version({ projectId, ...inputs[1] })).text()).toBe(original);
    await api.provenance.restore({ projectId, path: 'puromycin.csv', version: 1 });
    expect(await api.provenance.stale({ projectId })).toEqual([]);

    writeFileSync(
      table,
      `Run 4\r\n\r\n${original.toUpperCase().replaceAll(',', ';').replaceAll('.', ',')};;\n`,
    );
    await api.examples.run({ name: 'puromycin' });
    expect(readFileSync(path.join(project.path, report), 'utf8')).toBe(text);
  },
);

test('the example explains a missing Python', async () => {
  const sandbox = new Sandbox();
  const { api } = await sandbox.serve({ env: { PATH: sandbox.folder('empty') } });
  await expect(api.examples.run({ name: 'puromycin' })).rejects.toThrow('needs Python 3');
});

test.skipIf(lacks('strace'))('runs are paged, searched and counted, and lineage goes both ways', async () => {
  const sandbox = new Sandbox();
  const { api } = await sandbox.serve();
  const { id: projectId } = await api.projects.open({ path: sandbox.project });
  await using agent = new AgentShell(sandbox);
  sandbox.write({ raw: '1' });
  for (const command of ['cp raw clean', 'ls', 'cp clean Figure', 'echo > other; false']) {
    await agent.run(command);
  }

  const first = await api.runs.list({ projectId, limit: 2 });
  expect(first).toMatchObject({ total: 3, hidden: 1, runs: [{ status: 'failed' }, { outputs: ['Figure'] }] });
  expect(first.facets.status).toEqual([
    { value: 'ok', count: 2 },
    { value: 'failed', count: 1 },
  ]);
  expect(await api.runs.list({ projectId, cursor: String(first.next) })).toMatchObject({
    runs: [{ command: 'cp raw clean' }],
    next: null,
  });
  expect(await api.runs.list({ projectId, search: 'figure CP' })).toMatchObject({
    total: 1,
    runs: [{ outputCount: 1 }],
  });
  expect((await api.runs.list({ projectId, all: true, status: 'ok', session: 'ses_1' })).runs).toHaveLength(
    3,
  );

  sandbox.write({ raw: '2' });
  const { nodes, edges } = await api.provenance.lineage({ projectId, path: 'clean' });
  const names = new Map(
    nodes.map((node) => [node.id, node.kind === 'run' ? node.command : `${node.path} (${node.state})`]),
  );
  expect(edges.map(({ from, to }) => `${names.get(from)} > ${names.get(to)}`).sort()).toEqual([
    'clean (stale) > cp clean Figure',
    'cp clean Figure > Figure (stale)',
    'cp raw clean > clean (stale)',
    'raw (superseded) > cp raw clean',
  ]);
  expect((await api.provenance.lineage({ projectId, path: 'clean', limit: 2 })).truncated).toBe(true);
  await expect(api.provenance.trace({ projectId, path: '../home' })).rejects.toThrow('outside the project');
});
