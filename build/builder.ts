import { createHash } from 'node:crypto';
import { existsSync, globSync, mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { warn } from '../main/cli/output.ts';
import { ROOT, type Target, TARGETS } from './targets.ts';

const COMMON_SOURCES = ['package.json', 'package-lock.json', 'build/targets.ts'];

/** By content, since a checkout or a copy changes times and nothing else. */
function fingerprint({ sources }: Target): string {
  const patterns = [...COMMON_SOURCES, ...sources.map((folder) => `${folder}/**`)];
  const hash = createHash('sha256');
  for (const name of globSync(patterns, { cwd: ROOT, exclude: ['**/*.test.*', '**/__pycache__'] }).sort()) {
    const file = path.join(ROOT, name);
    if (statSync(file).isFile()) hash.update(`${name}\0`).update(readFileSync(file));
  }
  return hash.digest('hex');
}

function stampFile({ name }: Target): string {
  return path.join(ROOT, 'out/.stamps', name);
}

function isCurrent(target: Target): boolean {
  return (
    existsSync(path.join(ROOT, target.product)) &&
    existsSync(stampFile(target)) &&
    readFileSync(stampFile(target), 'utf8') === fingerprint(target)
  );
}

export function markOutdated(target: Target): void {
  rmSync(stampFile(target), { force: true });
}

export async function buildTargets(targets: readonly Target[]): Promise<void> {
  for (const target of targets) {
    warn(`building the ${target.name}`);
    const stamp = fingerprint(target);
    markOutdated(target);
    mkdirSync(path.dirname(stampFile(target)), { recursive: true });
    if ('write' in target) await target.write();
    else await (await import('vite')).build({ ...target.config, logLevel: 'warn' });
    writeFileSync(stampFile(target), stamp);
  }
}

export function buildOutdated(targets: readonly Target[] = TARGETS): Promise<void> {
  return buildTargets(targets.filter((target) => !isCurrent(target)));
}
