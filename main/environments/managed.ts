import { existsSync, readdirSync } from 'node:fs';
import path from 'node:path';
import { z } from 'zod';
import { DEFAULT_NAME, InstallerKind } from '../../shared/domain/environment.ts';
import { Problem } from '../../shared/problems/problem.ts';
import type { Environment } from '../platform/environment.ts';
import { ifReachable } from '../platform/file-errors.ts';
import { managedFolder } from '../platform/installations.ts';
import { realPath } from '../provenance/recorded-path.ts';
import { type DocumentFormat, readDocument, writeDocument } from '../store/document.ts';

/** Written last, so an environment without one is unfinished. */
const MANIFEST_FILE = 'benchtop.json';
const LOCK_FILES: Record<InstallerKind, string> = { uv: 'requirements.lock', conda: 'conda.lock' };

const Manifest = z.object({ installer: InstallerKind, packages: z.array(z.string()) });
export type Manifest = z.infer<typeof Manifest>;
const MANIFEST: DocumentFormat<Manifest> = { version: 1, schema: Manifest };

export function prefixOf(name: string, environment: Environment): string {
  return path.join(managedFolder(environment), name);
}

export function managedPrefixes(environment: Environment): string[] {
  const names = ifReachable(() => readdirSync(managedFolder(environment))) ?? [];
  return names.sort().map((name) => prefixOf(name, environment));
}

/** Where it lies decides, since any folder could hold a manifest. */
export function isManaged(place: string, environment: Environment): 'yes' | 'no' | 'unfinished' {
  if (realPath(path.dirname(place)) !== realPath(managedFolder(environment))) return 'no';
  if (existsSync(path.join(place, MANIFEST_FILE))) return 'yes';
  return existsSync(claimOf(place)) ? 'unfinished' : 'no';
}

/** A lock beside the environment, which is held while it is changed, and which marks what a crash left as ours. */
export function claimOf(prefix: string): string {
  return path.join(path.dirname(prefix), `.${path.basename(prefix)}.claim`);
}

export function isTaken(prefix: string, environment: Environment): boolean {
  return existsSync(prefix) && isManaged(prefix, environment) !== 'unfinished';
}

export function freeName(isFree: (name: string) => boolean): string {
  for (let number = 1; ; number += 1) {
    const name = number === 1 ? DEFAULT_NAME : `${DEFAULT_NAME}-${number}`;
    if (isFree(name)) return name;
  }
}

export function readManifest(prefix: string): Manifest {
  const manifest = readDocument(path.join(prefix, MANIFEST_FILE), MANIFEST);
  if (!manifest) throw new Problem('environmentNotManaged', { name: path.basename(prefix) });
  return manifest;
}

export function writeManifest(prefix: string, manifest: Manifest): void {
  writeDocument(path.join(prefix, MANIFEST_FILE), MANIFEST, manifest);
}

export function lockFileOf(prefix: string, installer: InstallerKind): string {
  return path.join(prefix, LOCK_FILES[installer]);
}
