import { type Dirent, opendirSync, type Stats } from 'node:fs';
import path from 'node:path';
import { ifReachable, statIfReachable } from '../../platform/file-errors.ts';
import type { Scope } from '../scope.ts';

export interface Scan {
  files: Map<string, Stats>;
  /** False if a folder was passed over because of the limit. */
  complete: boolean;
}

/**
 * Lists the files below some folders, shallowest first, looking at no more than about `limit` entries. A folder that
 * would use up the rest is passed over, so that one full of raw images does not hide its neighbours.
 */
export function scanFolders(scope: Scope, starts: string[], limit: number): Scan {
  const scan: Scan = { files: new Map(), complete: true };
  const folders = new Set(starts);
  let allowance = limit;
  for (const folder of folders) {
    const entries = ifReachable(() => readAtMost(path.join(scope.root, folder), allowance)) ?? [];
    if (entries.length > allowance) {
      scan.complete = false;
      allowance = Math.floor(allowance / 2);
      if (allowance === 0) break;
      continue;
    }
    allowance -= entries.length;
    for (const entry of entries) {
      const file = folder ? `${folder}/${entry.name}` : entry.name;
      if (entry.isDirectory()) {
        if (scope.includesFolder(file)) folders.add(file);
      } else if (entry.isFile() && scope.includes(file)) {
        const stats = statIfReachable(`${scope.root}${path.sep}${file}`);
        if (stats) scan.files.set(file, stats);
      }
    }
  }
  return scan;
}

/** One more than `limit` if there are more. */
function readAtMost(folder: string, limit: number): Dirent[] {
  using directory = opendirSync(folder, { bufferSize: 256 });
  const entries: Dirent[] = [];
  for (let entry = directory.readSync(); entry; entry = directory.readSync()) {
    if (entries.push(entry) > limit) break;
  }
  return entries;
}
