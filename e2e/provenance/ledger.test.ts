import { spawn } from 'node:child_process';
import { once } from 'node:events';
import {
  appendFileSync,
  readFileSync,
  existsSync,
  renameSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import path from 'node:path';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { linkTo, sealLine } from '../../main/provenance/store/ledger-line.ts';
import { ledgerFiles } from '../../main/provenance/store/ledger.ts';
import { ObjectStore } from '../../main/provenance/store/objects.ts';
import { ProjectRecords } from '../../main/provenance/store/project-records.ts';
import { verifyRecords } from '../../main/provenance/verify.ts';
import { Sandbox } from '../support/sandbox.ts';
import { codes, ledgerOf, read, shell } from './support.ts';

async function recorded() {
  const sandbox = new Sandbox();
  sandbox.write({ a: '1' });
  const runs = [];
  for (const [from, to] of ['ab', 'bc', 'cd']) {
    runs.push(await shell(sandbox, `(cat ${from}; echo) > ${to}`, ['--input', from]));
  }
  return { sandbox, runs, ledger: ledgerOf(sandbox) };
}

test('verify names an edited, missing or garbled line, and damaged or missing bytes', async () => {
  const { sandbox, runs, ledger } = await recorded();
  const lines = readFileSync(ledger, 'utf8').split('\n');
  const problemsWith = async (second: string[]) => {
    writeFileSync(ledger, lines.toSpliced(1, 1, ...second).join('\n'));
    return (await verifyRecords(sandbox.project)).problems.map(
      ({ code, params }) => `${code} ${params.line}`,
    );
  };
  expect(await problemsWith([lines[1].replace('cat b', 'cat x')])).toEqual(['ledgerLineEdited 2']);
  expect(await problemsWith([])).toEqual(['ledgerGap 2']);
  expect(await problemsWith(['garbage'])).toEqual(['ledgerLineDamaged 2']);
  expect(await sandbox.json(['run', 'ls'])).toHaveLength(2);
  expect(await problemsWith([lines[1]])).toEqual([]);

  const objects = new ObjectStore(sandbox.project);
  objects.remove(runs[0].outputs[0].sha256);
  writeFileSync(objects.pathOf(runs[2].outputs[0].sha256), 'rot');
  const { code, stdout } = await sandbox.run(['verify', '--json']);
  expect([code, codes(JSON.parse(stdout).problems)]).toEqual([1, ['objectMissing', 'objectDamaged']]);
});

test('survives a torn line, a deleted index, a move and a second machine', async () => {
  const { sandbox, ledger } = await recorded();
  appendFileSync(ledger, '{"v":1,"prev":"cut sho');
  await shell(sandbox, 'cp d e', ['--input', 'd']);
  expect(readFileSync(`${ledger}.torn`, 'utf8')).toContain('cut sho');
  rmSync(path.join(sandbox.stateDir, 'indexes'), { recursive: true });
  expect((await sandbox.json(['trace', 'e'])).upstream).toEqual(['d', 'c', 'b', 'a']);

  const moved = path.join(sandbox.root, 'moved');
  renameSync(sandbox.project, moved);
  const elsewhere = { cwd: sandbox.home, env: { BENCHTOP_STATE_DIR: sandbox.folder('second') } };
  await sandbox.run(['record', '--directory', moved, '--', 'cp', './e', 'f'], elsewhere);
  expect(ledgerFiles(moved)).toHaveLength(2);
  expect(await sandbox.json(['trace', 'f'], { cwd: moved })).toMatchObject({
    state: 'current',
    upstream: ['e', 'd', 'c', 'b', 'a'],
  });
  expect(await verifyRecords(moved)).toMatchObject({ ok: true, notes: [{ code: 'ledgerLineTorn' }] });
});

test('passes over unknown records, and refuses a newer format without touching it', async () => {
  const { sandbox, runs, ledger } = await recorded();
  for (const record of [{ type: 'verdict' }, { type: 'run', run: { ...runs[2], novel: 1 }, stored: [] }]) {
    const last = readFileSync(ledger, 'utf8').trimEnd().split('\n').at(-1) ?? '';
    appendFileSync(ledger, `${sealLine(record as never, linkTo(last), new Date().toISOString())}\n`);
  }
  expect((await sandbox.json(['verify'])).ok).toBe(true);
  expect(await sandbox.json(['run', 'ls'])).toHaveLength(3);

  appendFileSync(ledger, '{"v":2}\n');
  const before = readFileSync(ledger, 'utf8');
  const refusal = expect.stringContaining('newer Benchtop');
  expect(await sandbox.run(['trace', 'd'])).toMatchObject({ code: 1, stderr: refusal });
  expect(await sandbox.run(['record', '--', 'echo', 'ran'])).toMatchObject({
    code: 0,
    stdout: 'ran\n',
    stderr: refusal,
  });
  expect(readFileSync(ledger, 'utf8')).toBe(before);
});

test.skipIf(!existsSync('/dev/full'))(
  'a full disk is named, and the run is entered when there is room',
  async () => {
    const sandbox = new Sandbox();
    await shell(sandbox, 'true');
    const ledger = ledgerOf(sandbox);
    renameSync(ledger, `${ledger}.aside`);
    symlinkSync('/dev/full', ledger);
    const outcome = await sandbox.run(['record', '--output', 'out', '--', 'sh', '-c', 'echo 1 > out']);
    expect(outcome).toMatchObject({ code: 0, stderr: expect.stringContaining('is full') });
    renameSync(`${ledger}.aside`, ledger);
    expect((await sandbox.json(['trace', 'out'])).state).toBe('current');
    expect(await sandbox.json(['verify'])).toMatchObject({ ok: true, records: 2 });
  },
);

test('restore keeps what it replaces, and prune spares what a result was made from', async () => {
  const sandbox = new Sandbox();
  for (const text of ['one', 'two', 'three']) {
    sandbox.write({ in: text });
    await shell(sandbox, 'tr a-z A-Z < in > out', ['--input', 'in']);
  }
  sandbox.write({ out: 'by hand' });
  expect((await sandbox.json(['trace', 'out'])).state).toBe('modified');
  await sandbox.json(['restore', 'out', '1']);
  expect(read(sandbox, 'out')).toBe('ONE');
  const history = await sandbox.json(['history', 'out']);
  expect(history).toMatchObject(
    ['run', 'run', 'run', 'outside', 'restore'].map((source) => ({ source, stored: true })),
  );

  expect(await sandbox.json(['prune'])).toMatchObject({ objects: 0 });
  expect(await sandbox.json(['prune', '--older-than', '0'])).toMatchObject({ objects: 4 });
  expect((await sandbox.json(['verify'])).ok).toBe(true);
  expect((await sandbox.run(['restore', 'in', '2'])).stderr).toContain('pruned');
  await sandbox.json(['restore', 'in', '1']);
  expect((await sandbox.json(['trace', 'out'])).state).toBe('current');
});

test('the ledger is whole after every kill, and holds all that was acknowledged', async () => {
  const { project, stateDir, env } = new Sandbox();
  const writer = path.join(import.meta.dirname, 'endless-writer.ts');
  const acknowledged: string[] = [];
  const killAfter = async (records: number) => {
    const child = spawn(process.execPath, [writer, project, stateDir], {
      env,
      stdio: ['ignore', 'pipe', 'inherit'],
    });
    let output = '';
    child.stdout.on('data', (text) => {
      output += text;
      if (output.split('\n').length > records) child.kill('SIGKILL');
    });
    expect(await once(child, 'close')).toEqual([null, 'SIGKILL']);
    acknowledged.push(...output.split('\n').slice(0, -1));
  };
  const counts = fc.integer({ min: 1, max: 12 });
  for (const pair of await fc.sample(fc.tuple(counts, counts), { seed: 1974, numRuns: 8 })) {
    await Promise.all(pair.map(killAfter));
    expect((await verifyRecords(project)).problems).toEqual([]);
    using records = new ProjectRecords({ root: project, stateDir });
    expect(acknowledged.filter((file) => !records.index.lastSighting(file))).toEqual([]);
  }
});
