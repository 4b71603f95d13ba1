import { readdirSync, statSync } from 'node:fs';
import path from 'node:path';
import { ifReachable } from '../platform/file-errors.ts';
import { hashFile } from '../provenance/store/objects.ts';
import { ripgrep } from './ripgrep.ts';

const MAX_NAMESAKES = 1000;

/** A file of the project with the same bytes as `file`: one named like `wanted`, or one in its folder. */
export async function findTwin(root: string, wanted: string, file: string): Promise<string | undefined> {
  const folder = path.dirname(wanted);
  const neighbours = ifReachable(() => readdirSync(folder))?.filter((name) => !name.startsWith('.')) ?? [];
  const candidates = [
    ...(await filesNamed(root, path.basename(wanted))),
    ...neighbours.map((name) => path.join(folder, name)),
  ];
  const { size } = statSync(file);
  let hash: string | undefined;
  for (const candidate of candidates) {
    const stats = ifReachable(() => statSync(candidate));
    if (!stats?.isFile() || stats.size !== size) continue;
    hash ??= await hashFile(file);
    if ((await hashFile(candidate)) === hash) return candidate;
  }
  return undefined;
}

async function filesNamed(root: string, name: string): Promise<string[]> {
  const found: string[] = [];
  await ripgrep({
    root,
    flags: ['--files', '--null'],
    separator: '\0',
    onRecord: (file) => path.basename(file) !== name || found.push(path.join(root, file)) < MAX_NAMESAKES,
  });
  return found;
}
