import { hash } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { unzipSync, type Zippable, zipSync } from 'fflate';
import type { ExportPreview } from '../../shared/domain/exchange.ts';
import { Sandbox } from '../support/sandbox.ts';

export const AWKWARD_NAMES = [
  'a b.txt',
  `it's "quoted".txt`,
  'two\nlines.txt',
  'データ/結果.txt',
  'café 100%.txt',
];

/** Exports with the built CLI. Returns what it reported, and the ZIP's entries as another library reads them. */
export async function exportZip(sandbox: Sandbox, args: string[] = []) {
  const file = path.join(sandbox.root, 'export.zip');
  const report = await sandbox.json(['export', '--force', '--output', file, ...args]);
  const entries = entriesOf(readFileSync(file));
  return { file, report, entries, everything: Object.values(entries).join('\n') };
}

export function entriesOf(zip: Uint8Array): Record<string, Buffer> {
  return Object.fromEntries(
    Object.entries(unzipSync(zip)).map(([name, bytes]) => [name, Buffer.from(bytes)]),
  );
}

/** Another machine, with its own state folder, whose project is the imported one. */
export async function importElsewhere(file: string) {
  const other = new Sandbox();
  return { other, imported: await other.json(['import', file, '--directory', '.']) };
}

/** The names in each group of a preview. */
export function groups(
  listed: ExportPreview['leaving'] | ExportPreview['withheld'],
): Record<string, string[]> {
  return Object.fromEntries(
    listed.map((group) => [
      'reason' in group ? group.reason : group.part,
      [...new Set(group.items.map(({ name }) => name))].sort(),
    ]),
  );
}

interface Forgery {
  /** Listed in the manifest, with their true sizes and hashes. */
  files?: Record<string, string>;
  manifest?: object;
  /** Entries that are added, or that replace the listed ones. */
  entries?: Zippable;
}

export function listed(name: string, content: string | Uint8Array) {
  return { path: name, size: Buffer.byteLength(content), sha256: hash('sha256', content) };
}

/** An archive as a stranger could write it. */
export function forge({ files = {}, manifest, entries }: Forgery): Buffer {
  const described = {
    version: 1,
    name: 'Gift',
    createdAt: '2030-01-01T00:00:00.000Z',
    benchtop: '0.1.0',
    subjects: [],
    heads: {},
    withheld: {},
    tooLarge: [],
    folders: [],
    files: Object.entries(files).map(([name, text]) => listed(name, text)),
    ...manifest,
  };
  return Buffer.from(
    zipSync({
      'benchtop-archive.json': Buffer.from(JSON.stringify(described)),
      ...Object.fromEntries(
        Object.entries(files).map(([name, text]) => [`project/${name}`, Buffer.from(text)]),
      ),
      ...entries,
    }),
  );
}

export function save(sandbox: Sandbox, bytes: Uint8Array, name = 'received.zip'): string {
  const file = path.join(sandbox.root, name);
  writeFileSync(file, bytes);
  return file;
}
