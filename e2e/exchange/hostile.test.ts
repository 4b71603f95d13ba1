import { readdirSync, statSync } from 'node:fs';
import path from 'node:path';
import { zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { nameFault } from '../../main/exchange/names.ts';
import { Sandbox } from '../support/sandbox.ts';
import { forge, listed, save } from './support.ts';

const MEGABYTE = 2 ** 20;
const CENTRAL_HEADER = Buffer.from('PK\x01\x02', 'latin1');
const DEFLATED = 8;
const METHOD_FIELD = 10;
const PACKED_SIZE_FIELD = 20;
const SIZE_FIELD = 24;
const bytes = (text: string) => Buffer.from(text);

/** Changes a number in the ZIP's listing of its last entry. */
function claiming(zip: Buffer, field: number, value: number): Buffer {
  zip.writeUInt32LE(value, zip.lastIndexOf(CENTRAL_HEADER) + field);
  return zip;
}

function claimingSize(size: number, content: Uint8Array): Buffer {
  const manifest = { files: [{ ...listed('a', content), size }] };
  return claiming(forge({ manifest, entries: { 'project/a': content } }), SIZE_FIELD, size);
}

function renaming(zip: Buffer, from: string, to: string): Buffer {
  return Buffer.from(zip.toString('latin1').replaceAll(from, to), 'latin1');
}

const holding = (...names: string[]) =>
  forge({ files: Object.fromEntries(names.map((name) => [name, 'x'])) });
const whole = () => forge({ files: { 'a.txt': 'some text' } });

const REFUSED: [what: string, make: () => Uint8Array, message: string][] = [
  ['../', () => holding('../../escaped'), 'outside the new folder'],
  [
    '../ in the manifest alone',
    () => forge({ manifest: { folders: ['../escaped'] } }),
    'outside the new folder',
  ],
  ['an absolute path', () => forge({ entries: { '/escaped': bytes('x') } }), 'outside the new folder'],
  ['a drive letter', () => holding('C:/escaped'), 'outside the new folder'],
  ['a backslash', () => holding('..\\escaped'), 'backslash'],
  ['a git hook', () => holding('.git/hooks/post-checkout'), 'belongs to git'],
  ['a git hook in other letters', () => holding('sub/.G\u200cIT./config'), 'belongs to git'],
  [
    'a git repository under another name',
    () => holding('HEAD', 'config', 'objects/x', 'refs/x'),
    'belongs to git',
  ],
  ["a project's id, which trust goes by", () => holding('.benchtop/project.json'), 'Benchtop itself'],
  ['names that differ in case', () => holding('Data.csv', 'data.csv'), 'twice'],
  ['a file that is also a folder', () => holding('data', 'Data/a'), 'twice'],
  [
    'the same name twice',
    () => renaming(holding('first', 'other'), 'project/other', 'project/first'),
    'twice',
  ],
  ['a name that is too long', () => holding('n'.repeat(300)), 'does not allow'],
  [
    'a link',
    () =>
      forge({
        files: { a: '..' },
        entries: { 'project/a': [bytes('..'), { os: 3, attrs: 0o120777 << 16 }] },
      }),
    'a link',
  ],
  [
    'changed bytes in the last file',
    () => forge({ files: { a: 'fine', z: '0.04' }, entries: { 'project/z': bytes('0.06') } }),
    'z does not match',
  ],
  ['a version under a false hash', () => holding(`.benchtop/objects/aa/${'a'.repeat(62)}`), 'does not match'],
  ['a file that is missing', () => forge({ manifest: { files: [listed('a', 'x')] } }), 'lacks project/a'],
  ['a file that was added', () => forge({ entries: { 'project/extra': bytes('x') } }), 'was added'],
  ['a newer format', () => forge({ manifest: { version: 2, files: 'elsewhere' } }), 'Update Benchtop'],
  ['a newer ledger', () => forge({ files: { '.benchtop/ledger/m.jsonl': '{"v":2}\n' } }), 'newer'],
  ['a damaged manifest', () => forge({ manifest: { files: [{ path: 1 }] } }), 'files.0.path'],
  ['its end cut off', () => whole().subarray(0, -30), 'not a whole ZIP'],
  ['its start cut off', () => whole().subarray(30), 'not a whole ZIP'],
  ['no bytes', () => new Uint8Array(), 'not a whole ZIP'],
  ['no manifest', () => zipSync({ 'a.txt': bytes('x') }), 'Unpack it yourself'],
  ['a crate inside', () => zipSync({ 'crate/ro-crate-metadata.json': bytes('{}') }), 'is an RO-Crate'],
  ['an entry larger than it says', () => claimingSize(10, new Uint8Array(64 * MEGABYTE)), 'a does not match'],
  [
    'an entry that expands a thousandfold',
    () => claimingSize(4000 * MEGABYTE, bytes('x')),
    'would expand to 3.9 GB',
  ],
  ['entries that share their bytes', () => claiming(whole(), PACKED_SIZE_FIELD, whole().length), 'overlap'],
];

test.for(REFUSED)('an archive with %s is refused, and leaves nothing', async ([, make, message]) => {
  const sandbox = new Sandbox();
  const file = save(sandbox, make());
  const { code, stderr } = await sandbox.run(['import', file, '--directory', 'new/deeper/gift']);
  expect({ code, stderr }).toEqual({ code: 1, stderr: expect.stringContaining(message) });
  expect(readdirSync(sandbox.project)).toEqual([]);
  expect(readdirSync(sandbox.root).sort()).toEqual(['home', 'project', 'received.zip', 'tmp']);
});

test('an archive that the disk cannot hold is refused before anything is written', async () => {
  const sandbox = new Sandbox();
  const size = 4000 * MEGABYTE;
  const names = Array.from({ length: 20_000 }, (_, index) => `f${index}`);
  const zip = forge({
    manifest: { files: names.map((name) => ({ ...listed(name, 'x'), size })) },
    entries: Object.fromEntries(names.map((name) => [`project/${name}`, [bytes('x'), { level: 0 }]])),
  });
  const afterManifest = zip.indexOf(CENTRAL_HEADER) + 1;
  for (
    let at = zip.indexOf(CENTRAL_HEADER, afterManifest);
    at !== -1;
    at = zip.indexOf(CENTRAL_HEADER, at + 1)
  ) {
    zip.writeUInt16LE(DEFLATED, at + METHOD_FIELD);
    zip.writeUInt32LE(size, at + SIZE_FIELD);
  }
  const { stderr } = await sandbox.run(['import', save(sandbox, zip), '--allow-expansion']);
  expect(stderr).toContain('The archive needs 76.3 TB');
  expect(readdirSync(sandbox.project)).toEqual([]);
});

test("an archive's own name cannot choose the folder, and no special mode is set", async () => {
  const sandbox = new Sandbox();
  const zip = forge({
    files: { 'hooks/pre-commit': 'x' },
    manifest: { name: '../.git' },
    entries: { 'project/hooks/pre-commit': [bytes('x'), { os: 3, attrs: 0o106777 << 16 }] },
  });
  const { path: folder } = await sandbox.json(['import', save(sandbox, zip)]);
  expect(folder).toBe(path.join(sandbox.project, 'git'));
  expect(statSync(path.join(folder, 'hooks/pre-commit')).mode & 0o7111).toBe(0);
});

test.for(['a:stream', 'nul.txt', 'dot.', 'two\nlines', 'what?'])('Windows alone refuses %j', (name) => {
  expect(nameFault(`data/${name}`, true)).toBe('archiveNameIllegal');
  expect(nameFault(`data/${name}`, false)).toBeUndefined();
});
