import { readFileSync } from 'node:fs';
import path from 'node:path';
import type { RunEnvironment } from '../../shared/domain/run.ts';
import { ifReachable, statIfReachable } from '../platform/file-errors.ts';

const REVISION = /^([0-9a-f]{40}|[0-9a-f]{64})$/;

/** Read from the files. Running git could run a program that the repository's configuration names. */
export function gitRevision(folder: string): RunEnvironment['git'] {
  const gitDir = findGitDir(folder);
  const head = gitDir && readText(path.join(gitDir, 'HEAD'));
  if (!gitDir || !head) return null;
  if (REVISION.test(head)) return { revision: head, branch: null };
  const ref = head.replace(/^ref: /, '');
  const common = path.resolve(gitDir, readText(path.join(gitDir, 'commondir')) ?? '.');
  const revision =
    readText(path.join(common, ref)) ??
    readText(path.join(common, 'packed-refs'))
      ?.split('\n')
      .find((line) => line.endsWith(` ${ref}`))
      ?.split(' ')[0];
  return revision && REVISION.test(revision) ? { revision, branch: ref.replace(/^refs\/heads\//, '') } : null;
}

function findGitDir(folder: string): string | undefined {
  const candidate = path.join(folder, '.git');
  if (statIfReachable(candidate)?.isDirectory()) return candidate;
  const pointer = readText(candidate);
  if (pointer) return path.resolve(folder, pointer.replace(/^gitdir: /, ''));
  return path.dirname(folder) === folder ? undefined : findGitDir(path.dirname(folder));
}

export function readText(file: string): string | undefined {
  return statIfReachable(file)?.isFile() ? ifReachable(() => readFileSync(file, 'utf8').trim()) : undefined;
}
