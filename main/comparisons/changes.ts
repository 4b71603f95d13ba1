import { lstatSync } from 'node:fs';
import path from 'node:path';
import type { CopyChange } from '../../shared/domain/comparison.ts';
import { ifReachable } from '../platform/file-errors.ts';
import { pathWithin } from '../platform/paths.ts';
import { realPath } from '../provenance/recorded-path.ts';
import { stampOf } from '../provenance/store/project-files.ts';
import type { ProjectRecords } from '../provenance/store/project-records.ts';
import { Scope } from '../runs/scope.ts';
import type { Baseline } from './comparison-store.ts';
import { sharedFolder } from './copying.ts';
import { survey } from './survey.ts';

export const ABSENT = 'absent';

export interface Pair {
  project: ProjectRecords;
  copy: ProjectRecords;
  baseline: Baseline;
  /** The comparison's own folder. */
  folder: string;
}

export interface Changes {
  changes: CopyChange[];
  /** The links and environments that the agent made. */
  others: string[];
}

type Start = Baseline['files'][number];

/** What has changed in a copy, and where the project has changed too. Only content counts. */
export async function findChanges(pair: Pair): Promise<Changes> {
  const { copy, baseline } = pair;
  const found = await survey(new Scope(copy));
  const [known, lent] = [new Set(baseline.links), new Set(baseline.lent)];
  const others = [...found.software];
  for (const link of found.links.filter((name) => !known.has(name))) {
    // A large file that the agent renamed is still a link, and its content must come with it.
    const stats = standsForFile(pair, lent, link) ? copy.files.stat(link) : undefined;
    if (stats) found.files.set(link, stats);
    else others.push(link);
  }

  const starts = new Map(baseline.files.map((start) => [start.path, start]));
  const changes: CopyChange[] = [];
  for (const file of [...new Set([...found.files.keys(), ...starts.keys()])].sort()) {
    const [start, stats] = [starts.get(file), found.files.get(file)];
    if (start && stats && (stampOf(stats) === start.copied || (await holds(copy, start)))) continue;
    // A folder that cannot be listed has not been emptied.
    if (!stats && found.unreadable.some((name) => `${file}/`.startsWith(`${name}/`))) continue;
    const kind = start ? 'changed' : 'added';
    changes.push({
      path: file,
      kind: stats ? kind : 'deleted',
      clash: await clashAt(pair, file, starts, !stats),
    });
  }
  return { changes, others };
}

function standsForFile({ project, copy, folder }: Pair, lent: Set<string>, link: string): boolean {
  const target = realPath(copy.files.absolute(link));
  return (
    pathWithin(sharedFolder(folder), target) !== undefined || lent.has(pathWithin(project.root, target) ?? '')
  );
}

async function holds({ files }: ProjectRecords, { path: file, sha256 }: Start): Promise<boolean> {
  return sha256 !== null && (await files.identify(file))?.sha256 === sha256;
}

async function clashAt(
  { project, copy }: Pair,
  file: string,
  starts: Map<string, Start>,
  wasDeleted: boolean,
): Promise<CopyChange['clash']> {
  const { name, stamp, isFile } = occupantOf(project.root, file);
  const start = starts.get(name);
  const isGone = stamp === ABSENT || name !== file;
  if (stamp === (start?.original ?? ABSENT) || (isGone && wasDeleted)) return null;
  if (name === file && isFile) {
    if (start && (await holds(project, start))) return null;
    const [mine, theirs] = await Promise.all([project.files.identify(file), copy.files.identify(file)]);
    if (mine && mine.sha256 === theirs?.sha256) return null;
  }
  return { stamp, isDeleted: stamp === ABSENT };
}

/** What a file at this path would replace: whatever is there, or a file or link where one of its folders should be. */
export function occupantOf(root: string, file: string): { name: string; stamp: string; isFile: boolean } {
  let name = '';
  for (const part of file.split('/')) {
    name = path.posix.join(name, part);
    const stats = ifReachable(() => lstatSync(path.join(root, name)));
    if (!stats) break;
    if (name === file || !stats.isDirectory()) return { name, stamp: stampOf(stats), isFile: stats.isFile() };
  }
  return { name: file, stamp: ABSENT, isFile: false };
}
