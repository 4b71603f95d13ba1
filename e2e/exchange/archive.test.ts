import { execFileSync } from 'node:child_process';
import { hash } from 'node:crypto';
import {
  appendFileSync,
  chmodSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import path from 'node:path';
import { zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { ObjectStore } from '../../main/provenance/store/objects.ts';
import { codes, ledgerOf, paths, read, shell } from '../provenance/support.ts';
import { lacks } from '../support/requirements.ts';
import { Sandbox } from '../support/sandbox.ts';
import { AWKWARD_NAMES, exportZip, groups, importElsewhere, save } from './support.ts';

async function pipeline(): Promise<Sandbox> {
  const sandbox = new Sandbox();
  sandbox.write({ 'raw.txt': 'b\na\n', 'clean.sh': '#!/bin/sh\nsort raw.txt > clean.txt\necho sorted\n' });
  chmodSync(path.join(sandbox.project, 'clean.sh'), 0o755);
  await shell(sandbox, './clean.sh');
  sandbox.write({ 'raw.txt': 'c\nb\na\n' });
  await shell(sandbox, './clean.sh');
  await shell(sandbox, 'wc -l < clean.txt > count.txt');
  return sandbox;
}

describe.skipIf(lacks('strace'))('an archive', () => {
  test('carries files, ledger and versions to another machine, where every command works', async () => {
    const sandbox = await pipeline();
    sandbox.write({ ...Object.fromEntries(AWKWARD_NAMES.map((name) => [name, name])), empty: '' });
    mkdirSync(path.join(sandbox.project, 'results/figures'), { recursive: true });
    const preview = await sandbox.json(['export', '--dry-run']);
    const { file, report } = await exportZip(sandbox);
    expect(report.leaving).toEqual(preview.leaving);
    expect(report.zip).toEqual({ size: statSync(file).size, sha256: hash('sha256', readFileSync(file)) });

    const { other, imported } = await importElsewhere(file);
    expect(imported).toMatchObject({ path: other.project, files: 10, runs: 3, intact: true, notes: [] });
    for (const name of AWKWARD_NAMES) expect(read(other, name)).toBe(name);
    expect(readFileSync(ledgerOf(other))).toEqual(readFileSync(ledgerOf(sandbox)));
    const stats = (where: Sandbox, name: string) => statSync(path.join(where.project, name));
    expect(stats(other, 'clean.sh').mode & 0o100).toBe(0o100);
    expect(stats(other, 'raw.txt').mode & 0o111).toBe(0);
    expect(stats(other, 'raw.txt').mtimeMs).toBeCloseTo(stats(sandbox, 'raw.txt').mtimeMs, -1);
    expect(stats(other, 'results/figures').isDirectory()).toBe(true);
    for (const command of [
      ['verify'],
      ['stale'],
      ['trace', 'count.txt'],
      ['history', 'raw.txt'],
      ['run', 'ls'],
    ]) {
      expect(await other.json(command)).toEqual(await sandbox.json(command));
    }

    expect((await other.run(['reproduce', 'count.txt'])).stderr).toContain('another machine');
    expect(await other.json(['reproduce', 'count.txt', '--yes'])).toMatchObject({ verdict: 'identical' });
    await other.json(['restore', 'raw.txt', '1']);
    expect(read(other, 'raw.txt')).toBe('b\na\n');
    expect(paths(JSON.parse((await other.run(['stale', '--json'])).stdout))).toEqual([
      'clean.txt',
      'count.txt',
    ]);
  });

  test.for(['archive', 'ro-crate'])('as %s lets nothing secret or restricted out', async (format) => {
    const sandbox = new Sandbox();
    const link = (target: string, name: string) => symlinkSync(target, path.join(sandbox.project, name));
    writeFileSync(path.join(sandbox.home, 'diary'), 'PRIVATE outside');
    sandbox.write({ 'patients/a.csv': 'PRIVATE first', '.env': 'PRIVATE env', 'open.txt': 'public' });
    link(path.join(sandbox.home, 'diary'), 'outside');
    await shell(sandbox, 'cp patients/a.csv copy.csv; wc -c outside open.txt > sizes.txt');
    sandbox.write({ 'patients/a.csv': 'PRIVATE second' });
    await shell(sandbox, 'cat patients/a.csv; echo; wc -c < patients/a.csv > size.txt');
    await sandbox.json(['storage', '--restrict', 'patients']);
    sandbox.write({
      'patients/never-read.csv': 'PRIVATE third',
      'renamed.csv': 'PRIVATE third',
      '.git/config': 'PRIVATE git',
      'node_modules/x/index.js': 'PRIVATE tool',
      'py/pyvenv.cfg': 'PRIVATE environment',
      '.openscience/provenance.jsonl': 'PRIVATE quoted',
      'inner/.benchtop/storage.json': '{"version":1,"restricted":["cohort.csv"]}',
      'inner/cohort.csv': 'PRIVATE inner',
    });
    link('.env', 'settings');
    link('.git/config', 'config');
    link('patients', 'people');
    link('open.txt', 'alias.txt');

    const { file, report, everything, entries } = await exportZip(sandbox, ['--format', format]);
    expect(everything).toContain('public');
    expect(everything).not.toContain('PRIVATE');
    expect(everything).not.toContain('never-read');
    expect(report.cautions).toContainEqual(
      expect.objectContaining({ code: 'madeFromConfidential', params: { paths: 'sizes.txt, size.txt' } }),
    );
    if (format === 'ro-crate') return;

    expect(groups(report.withheld)).toEqual({
      secret: ['.env', 'settings'],
      restricted: ['inner/cohort.csv', 'patients/a.csv', 'patients/never-read.csv'],
      copy: ['copy.csv', 'renamed.csv'],
      exposed: [expect.stringContaining('cat patients/a.csv')],
      link: ['config', 'outside', 'people'],
      tool: ['.git/', '.openscience/', 'inner/.benchtop/', 'node_modules/', 'py/'],
    });
    expect(String(entries['project/alias.txt'])).toBe('public');
    const { other, imported } = await importElsewhere(file);
    expect(codes(imported.notes)).toEqual(['senderWithheld']);
    expect(await other.json(['verify'])).toMatchObject({ ok: true, problems: [] });
    expect((await other.json(['storage'])).restricted).toEqual(['patients']);
  });

  test('names what is too large, what cannot travel, and what looks like a key', async () => {
    const sandbox = new Sandbox();
    const big = 'x'.repeat(2 ** 20 + 1);
    sandbox.write({ 'big.bin': big, 'a.txt': '1', 'A.txt': '2', 'back\\slash': '3' });
    sandbox.write({ 'fetch.py': `client = Client("sk-${'a1'.repeat(15)}")` });
    await shell(sandbox, 'wc -c big.bin > size.txt; echo LOGGED | rev');
    await sandbox.json(['storage', '--max-size', '1']);
    execFileSync('mkfifo', [path.join(sandbox.project, 'pipe')]);
    await sandbox.json(['export', '--output', 'earlier.zip']);
    await sandbox.json(['export', '--format', 'ro-crate', '--output', 'crate']);

    const { file, report, entries, everything } = await exportZip(sandbox, ['--no-logs']);
    expect(groups(report.withheld)).toEqual({
      tooLarge: ['big.bin'],
      name: ['a.txt', 'back\\slash'],
      unreadable: ['pipe'],
      earlierExport: ['crate/', 'earlier.zip'],
      declined: [expect.stringContaining('echo LOGGED')],
    });
    expect(everything).not.toMatch(/xxxx|DEGGOL/);
    expect(report.cautions.slice(0, 2).map(({ params }) => params.paths)).toEqual(['fetch.py', 'big.bin']);
    expect(JSON.parse(String(entries['benchtop-archive.json'])).tooLarge).toEqual([
      { path: 'big.bin', size: big.length, sha256: hash('sha256', big) },
    ]);
    const { other, imported } = await importElsewhere(file);
    expect(imported.notes[0].message).toContain('too large to travel: big.bin (1 MB)');
    other.write({ 'big.bin': big });
    expect(await other.json(['stale'])).toEqual([]);
    expect((await other.json(['verify'])).ok).toBe(true);
  });

  test('of chosen files holds their evidence, and no word of other work', async () => {
    const sandbox = await pipeline();
    sandbox.write({ 'unpublished.txt': 'rival idea' });
    await shell(sandbox, 'cat unpublished.txt clean.txt > unpublished.out');
    await sandbox.json(['reproduce', 'count.txt', '--yes']);
    const { file, report, everything } = await exportZip(sandbox, ['count.txt']);
    expect(groups(report.leaving).files).toEqual(['clean.sh', 'clean.txt', 'count.txt', 'raw.txt']);
    expect(everything).not.toMatch(/unpublished|rival/);

    const { other, imported } = await importElsewhere(file);
    expect(imported).toMatchObject({ runs: 2, intact: true, notes: [{ code: 'archiveIsExcerpt' }] });
    const trace = await other.json(['trace', 'count.txt']);
    expect(trace).toEqual(await sandbox.json(['trace', 'count.txt']));
    expect(trace).toMatchObject({ state: 'current', reproduction: { verdict: 'identical' } });
    expect(await other.json(['reproduce', 'count.txt', '--yes'])).toMatchObject({ verdict: 'identical' });
    expect((await sandbox.run(['export', '--dry-run', 'absent.txt'])).stderr).toContain(
      'absent.txt does not exist',
    );
  });

  test('does not hide damage that the records had', async () => {
    const sandbox = await pipeline();
    const objects = new ObjectStore(sandbox.project);
    const old = objects.pathOf(hash('sha256', 'b\na\n'));
    writeFileSync(old, 'B\na\n');
    const refused = await sandbox.run(['export', '--output', '../out/a.zip']);
    expect(refused).toMatchObject({ code: 1, stderr: expect.stringContaining('no longer matches its hash') });
    expect(readdirSync(path.join(sandbox.root, 'out'))).toEqual([]);

    rmSync(old);
    appendFileSync(ledgerOf(sandbox), 'not a record\n');
    const { code, stdout } = await new Sandbox().run(['import', (await exportZip(sandbox)).file, '--json']);
    expect(code).toBe(1);
    expect(codes(JSON.parse(stdout).notes)).toEqual(['ledgerLineDamaged', 'objectMissing']);
  });
});

describe('writing and unpacking', () => {
  async function smallProject(): Promise<Sandbox> {
    const sandbox = new Sandbox();
    sandbox.write({ 'café.txt': 'bean', 'run.sh': 'true' });
    chmodSync(path.join(sandbox.project, 'run.sh'), 0o755);
    await sandbox.json(['storage', '--max-size', '10000']);
    return sandbox;
  }

  test('replaces nothing unasked', async () => {
    const sandbox = await smallProject();
    const stderrOf = async (...args: string[]) => (await sandbox.run(args)).stderr;
    expect(await stderrOf('export')).toContain('--output');
    expect(await stderrOf('export', '--output', 'run.sh')).toContain('already exists');
    expect(await stderrOf('export', '--output', '.', '--force')).toContain('is a folder');
    expect(await stderrOf('export', '--output', '.benchtop/storage.json', '--force')).toContain('records');
    const { file } = await exportZip(sandbox);
    expect(await stderrOf('import', file, '--directory', '.')).toContain('never overwrites');
    expect(await stderrOf('import', file, '--directory', 'run.sh')).toContain('never overwrites');
    expect(read(sandbox, 'run.sh')).toBe('true');
    expect((await sandbox.json(['import', file], { cwd: sandbox.root })).path).toBe(`${sandbox.project} 2`);
  });

  test('accepts an archive that was unpacked and zipped again on a Mac', async () => {
    const sandbox = await smallProject();
    const { entries } = await exportZip(sandbox);
    const again = zipSync({
      export: Object.fromEntries(
        Object.entries(entries).map(([name, bytes]) => [name.normalize('NFD'), bytes]),
      ),
      'export/project/.DS_Store': Buffer.from('view'),
      '__MACOSX/export/._benchtop-archive.json': Buffer.from('attributes'),
    });
    const { other } = await importElsewhere(save(sandbox, again));
    expect(readdirSync(other.project).sort()).toEqual(['.benchtop', 'café.txt', 'run.sh']);
    expect(statSync(path.join(other.project, 'run.sh')).mode & 0o100).toBe(0o100);

    sandbox.write({ 'unpacked/benchtop-archive.json': entries['benchtop-archive.json'] });
    expect((await sandbox.run(['import', 'unpacked'])).stderr).toContain('Import the ZIP itself');
  });

  test.for([
    ['is interrupted', 'nothing was written'],
    ['finds that a file has changed', 'huge.bin changed while'],
  ])('leaves nothing when it %s', async ([mishap, message]) => {
    const sandbox = await smallProject();
    const huge = path.join(sandbox.project, 'huge.bin');
    writeFileSync(huge, '');
    truncateSync(huge, 4 * 2 ** 30);
    const folder = sandbox.folder('out');
    const { child, finished } = sandbox.start(['export', '--output', path.join(folder, 'a.zip')]);
    await expect.poll(() => readdirSync(folder)).toHaveLength(1);
    expect(existsSync(path.join(folder, 'a.zip'))).toBe(false);
    if (mishap === 'is interrupted') child.kill('SIGINT');
    else truncateSync(huge, 1);
    expect(await finished).toMatchObject({ code: 1, stderr: expect.stringContaining(message) });
    expect(readdirSync(folder)).toEqual([]);
  });
});
