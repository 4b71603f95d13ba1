import { hash } from 'node:crypto';
import { appendFileSync, existsSync, symlinkSync, utimesSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { codes, everythingIn, read } from '../provenance/support.ts';
import { Sandbox } from '../support/sandbox.ts';

const START = 1_750_000_000;
const LOG = '00112233445566aa';
const KEY = `sk-${'a1'.repeat(15)}`;

const lines = (...records: (object | string)[]) =>
  records.map((record) => `${typeof record === 'string' ? record : JSON.stringify(record)}\n`).join('');

function run(runId: string, ts: number, outputs: string[], more = {}) {
  const artifacts = outputs.map((file) => ({ path: file, hash: 'ffeeddccbbaa0099', size: 4 }));
  return {
    runId,
    ts,
    command: `make ${runId}`,
    status: 'ok',
    code: [],
    outputs: artifacts,
    wallMs: 3000,
    ...more,
  };
}

function workspace(): Sandbox {
  const sandbox = new Sandbox();
  const edit = { path: 'fit.py', tool: 'write', sessionId: 'ses_old', model: 'lab/m1' };
  sandbox.write({
    'fit.py': 'second',
    'fit.png': 'plot',
    'later.csv': 'same',
    '.openscience/provenance.jsonl': lines(
      { ...edit, version: 1, ts: START, content: 'first', novel: { field: true } },
      { ...edit, version: 2, ts: START + 1, tool: 'edit', diff: '-first\n+other' },
      { ...edit, version: 3, ts: START + 2, content: 'long\n… [truncated]' },
      { ...edit, version: 4, ts: START + 3, content: 'second' },
      { ...edit, version: 1, ts: START + 3, path: '.env', content: 'PRIVATE' },
      { path: 'fit.png', version: 1, ts: START + 13, tool: 'run', runId: 'run_fit' },
    ),
    '.openscience/runs.jsonl': lines(
      run('run_fit', START + 10, ['fit.png', 'later.csv'], {
        code: [{ path: 'fit.py', size: 6 }],
        logHash: LOG,
        env: { python: '3.12.4', platform: 'macos-aarch64', hardware: { cores: 8, memGb: 16 } },
      }),
    ),
    '.openscience/remote-runs.jsonl': lines(
      run('job 7/a', START + 20, [], {
        command: `sbatch --key ${KEY}`,
        status: 'failed',
        host: 'cluster',
        jobId: 7,
      }),
    ),
    [`.openscience/logs/${LOG}.txt`]: 'Vmax = 212.7\n',
  });
  utimesSync(path.join(sandbox.project, 'fit.png'), START + 12, START + 12);
  return sandbox;
}

test('its records become history that claims no more than they show', async () => {
  const sandbox = workspace();
  const store = path.join(sandbox.project, '.openscience');
  const before = everythingIn(store);
  const imported = await sandbox.json(['import', sandbox.project], { cwd: sandbox.home });
  expect(imported).toMatchObject({
    source: 'open-science-desktop',
    path: sandbox.project,
    runs: 2,
    versions: 3,
  });
  expect(imported.notes).toMatchObject([
    { code: 'importedVersionsUnknown', params: { paths: 'fit.py' } },
    { code: 'importedOutputsUnlinked', params: { paths: 'later.csv' } },
  ]);
  expect(everythingIn(store)).toBe(before);
  expect(everythingIn(path.join(sandbox.project, '.benchtop'))).not.toMatch(new RegExp(`PRIVATE|${KEY}`));

  expect(await sandbox.json(['run', 'ls', '--all'])).toMatchObject([
    { status: 'failed', command: 'sbatch --key [masked]', machine: 'cluster' },
    { runId: 'run_fit', status: 'ok', startedAt: new Date((START + 10) * 1000).toISOString() },
  ]);
  expect((await sandbox.run(['run', 'log', 'run_fit'])).stdout).toBe('Vmax = 212.7\n');
  expect(await sandbox.json(['history', 'fit.py'])).toMatchObject([
    {
      sha256: hash('sha256', 'first'),
      time: new Date(START * 1000).toISOString(),
      actor: { model: 'lab/m1' },
    },
    { sha256: hash('sha256', 'second'), present: true },
  ]);
  expect((await sandbox.run(['trace', 'fit.png'])).stdout).toMatch(
    /Perhaps made by +make run_fit[^]*Python 3\.12\.4[^]*Imported from Open Science Desktop/,
  );
  expect(await sandbox.json(['trace', 'later.csv'])).toMatchObject({ state: 'untracked', run: null });
  expect((await sandbox.run(['reproduce', 'fit.png', '--yes'])).stderr).toContain('cannot be run again');
  await sandbox.json(['restore', 'fit.py', '1']);
  expect(read(sandbox, 'fit.py')).toBe('first');
  expect((await sandbox.json(['verify'])).ok).toBe(true);
});

test('importing again adds only what is new', async () => {
  const sandbox = workspace();
  await sandbox.json(['import', '.']);
  const { heads } = await sandbox.json(['verify']);
  expect(await sandbox.json(['import', '.openscience/'])).toMatchObject({ runs: 0, versions: 0 });
  expect((await sandbox.json(['verify'])).heads).toEqual(heads);
  appendFileSync(
    path.join(sandbox.project, '.openscience/runs.jsonl'),
    lines(run('run_new', START + 99, [])),
  );
  expect(await sandbox.json(['import', '.'])).toMatchObject({ runs: 1, versions: 0 });
});

test('damaged lines are named and skipped, and nothing outside the folder is read', async () => {
  const sandbox = new Sandbox();
  writeFileSync(path.join(sandbox.home, 'diary.txt'), 'mine');
  const now = Math.floor(Date.now() / 1000) - 1;
  const runs = lines(
    run('run_a', now, ['../home/diary.txt'], { logHash: '../../../home/diary' }),
    '{"runId": "cut',
    '',
    run('run_b', START * 1000, []),
    { runId: 'run_c', ts: START },
    run('run_d', START, [], { logHash: LOG }),
  );
  sandbox.write({
    '.openscience/runs.jsonl': `\uFEFF${runs.replaceAll('\n', '\r\n')}`,
    '.openscience/provenance.jsonl': lines({ path: '../home/diary.txt', ts: START, content: 'x' }),
    '.openscience/logs/other.txt': '',
  });
  symlinkSync(
    path.join(sandbox.home, 'diary.txt'),
    path.join(sandbox.project, `.openscience/logs/${LOG}.txt`),
  );
  const { runs: count, notes } = await sandbox.json(['import', '.']);
  expect(count).toBe(2);
  expect(notes.slice(0, -1).map(({ params }) => `${params.path}:${params.line}`)).toEqual([
    'provenance.jsonl:1',
    'runs.jsonl:2',
    'runs.jsonl:4',
    'runs.jsonl:5',
  ]);
  expect(codes(notes).at(-1)).toBe('importedLogsMissing');
  expect(existsSync(path.join(sandbox.project, '.benchtop/objects'))).toBe(false);
});

test('a folder with no such records is left alone', async () => {
  const sandbox = new Sandbox();
  expect((await sandbox.run(['import', '.'])).stderr).toContain('holds no records of Open Science Desktop');
  expect(existsSync(path.join(sandbox.project, '.benchtop'))).toBe(false);
});
