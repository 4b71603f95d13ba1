import { readdirSync } from 'node:fs';
import path from 'node:path';
import { ifReachable, statIfReachable } from '../platform/file-errors.ts';
import { pathWithin } from '../platform/paths.ts';
import { foldersAbove, realPath } from '../provenance/recorded-path.ts';
import type { Scope } from '../runs/scope.ts';

const MAX_ENTRIES = 200_000;

/** What commands rely on in a project, though no run records it. */
export interface Surroundings {
  /** Virtual environments and package libraries. */
  software: string[];
  repositories: string[];
  /** A target inside the project is relative to the link. */
  links: { path: string; target: string }[];
}

/** `recorded` are the files that the runs read and wrote. The search goes shallowest first, and has a limit. */
export function findSurroundings(scope: Scope, recorded: string[]): Surroundings {
  const found: Surroundings = { software: [], repositories: [], links: [] };
  const used = new Set(['', ...recorded, ...foldersAbove(recorded)]);
  const folders = [''];
  let allowance = MAX_ENTRIES;
  for (const folder of folders) {
    const entries =
      ifReachable(() => readdirSync(path.join(scope.root, folder), { withFileTypes: true })) ?? [];
    for (const entry of entries) {
      const file = path.posix.join(folder, entry.name);
      if (entry.isSymbolicLink()) {
        const target = used.has(file) ? undefined : targetOf(scope, file, used);
        if (target) found.links.push({ path: file, target });
      } else if (entry.isDirectory()) {
        if (entry.name === '.git') found.repositories.push(file);
        else if (scope.holdsSoftware(file)) found.software.push(file);
        else if (scope.includesFolder(file)) folders.push(file);
      }
    }
    if ((allowance -= entries.length) < 0) break;
  }
  return found;
}

/** A link matters if it is another name for something recorded, or leads to a folder of tools. Others would upset a glob. */
function targetOf({ root }: Scope, link: string, used: ReadonlySet<string>): string | undefined {
  const real = realPath(path.join(root, link));
  const inside = pathWithin(root, real);
  if (inside === undefined) return statIfReachable(real)?.isDirectory() ? real : undefined;
  return used.has(inside) ? path.relative(path.dirname(path.join(root, link)), real) || '.' : undefined;
}
