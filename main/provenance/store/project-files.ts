import { readFileSync, realpathSync, type Stats, statSync } from 'node:fs';
import path from 'node:path';
import { setTimeout } from 'node:timers/promises';
import type { StoragePolicy } from '../../../shared/domain/storage.ts';
import { ifReachable, isOutOfReach, statIfReachable } from '../../platform/file-errors.ts';
import { pathWithin } from '../../platform/paths.ts';
import { sha256Of } from './ledger-line.ts';
import { hashFile, type ObjectStore } from './objects.ts';
import { isConfidential } from './policy.ts';
import type { RecordIndex } from './record-index.ts';

export interface Content {
  sha256: string;
  size: number;
}

/** File times move in steps, so a second write within one step may leave them as they were. */
const CLOCK_STEP_MS = 20;
const WHOLE_SECOND_STEP_MS = 2000;
export const SMALL_FILE_BYTES = 1024 * 1024;

/** Changes whenever the content does. The change time is in it because a program can set the other back. */
export function stampOf({ size, mtimeMs, ctimeMs, ino }: Stats): string {
  return `${size}:${mtimeMs}:${ctimeMs}:${ino}`;
}

function msUntilSettled({ ctimeMs }: Stats): number {
  const step = ctimeMs % 1000 === 0 ? WHOLE_SECOND_STEP_MS : CLOCK_STEP_MS;
  const age = Date.now() - ctimeMs;
  // A time far in the future comes from a file server's clock, and waiting would not help.
  return Math.abs(age) < step ? step - age : 0;
}

interface Dependencies {
  root: string;
  index: RecordIndex;
  objects: ObjectStore;
  policy: StoragePolicy;
}

/** A project's files as they are now. An unchanged file is hashed once. */
export class ProjectFiles {
  readonly #dependencies: Dependencies;

  constructor(dependencies: Dependencies) {
    this.#dependencies = dependencies;
  }

  /** Undefined for anything but an ordinary file. A ledger may be a stranger's, so its paths are checked. */
  stat(projectPath: string): Stats | undefined {
    if (pathWithin(this.#dependencies.root, projectPath) === undefined) return undefined;
    const stats = statIfReachable(this.absolute(projectPath));
    return stats?.isFile() ? stats : undefined;
  }

  absolute(projectPath: string): string {
    return path.join(this.#dependencies.root, projectPath);
  }

  knownHash(projectPath: string, stamp: string): string | undefined {
    const sql = 'SELECT sha256 FROM hashes WHERE path = ? AND stamp = ?';
    return this.#dependencies.index.get<Content>(sql, projectPath, stamp)?.sha256;
  }

  async identify(projectPath: string): Promise<Content | undefined> {
    const stats = this.stat(projectPath);
    if (!stats) return undefined;
    const known = this.knownHash(projectPath, stampOf(stats));
    if (known) return { sha256: known, size: stats.size };
    const wait = msUntilSettled(stats);
    const worthWaiting = stats.size > SMALL_FILE_BYTES;
    if (wait > 0 && worthWaiting) await setTimeout(wait);
    try {
      const sha256 = await hashFile(this.absolute(projectPath));
      if (wait === 0 || worthWaiting) this.#remember(projectPath, stats, sha256);
      return { sha256, size: stats.size };
    } catch (error) {
      if (isOutOfReach(error)) return undefined;
      throw error;
    }
  }

  /** Identifies a file, and stores its bytes where the policy allows. */
  async keep(projectPath: string): Promise<Content | undefined> {
    const { objects } = this.#dependencies;
    const content = await this.identify(projectPath);
    if (!content || objects.has(content.sha256) || !this.mayCopy(projectPath, content.size)) return content;
    try {
      const sha256 = await objects.addFile(this.absolute(projectPath));
      return { sha256, size: statSync(objects.pathOf(sha256)).size };
    } catch (error) {
      if (this.stat(projectPath)) throw error;
      return content;
    }
  }

  /** A link is judged by its target too, and one that leaves the project is never copied through. */
  mayCopy(projectPath: string, size: number): boolean {
    const { root, policy } = this.#dependencies;
    if (size > policy.maxStoredBytes || isConfidential(policy, projectPath)) return false;
    const real = ifReachable(() => realpathSync.native(this.absolute(projectPath)));
    const target = real === undefined ? projectPath : pathWithin(root, real);
    return target !== undefined && !isConfidential(policy, target);
  }

  /** Holds a small file's bytes in the index, in case a run overwrites it. That is far cheaper than storing them. */
  holdSpare(projectPath: string, stats: Stats): string | undefined {
    const bytes = ifReachable(() => readFileSync(this.absolute(projectPath)));
    if (!bytes) return undefined;
    const sha256 = sha256Of(bytes);
    if (this.mayCopy(projectPath, bytes.length)) {
      this.#dependencies.index.change('INSERT OR IGNORE INTO spares VALUES (?, ?)', sha256, bytes);
    }
    if (msUntilSettled(stats) === 0) this.#remember(projectPath, stats, sha256);
    return sha256;
  }

  spareBytes(): number {
    const sql = 'SELECT total(length(bytes)) AS size FROM spares';
    return this.#dependencies.index.get<Content>(sql)?.size ?? 0;
  }

  isHeld(sha256: string): boolean {
    const { index, objects } = this.#dependencies;
    return index.get('SELECT 1 FROM spares WHERE sha256 = ?', sha256) !== undefined || objects.has(sha256);
  }

  /** Moves a spare, if there is one, to the object store. */
  async keepSpare(projectPath: string, { sha256, size }: Content): Promise<void> {
    const { index, objects } = this.#dependencies;
    if (objects.has(sha256) || !this.mayCopy(projectPath, size)) return;
    const spare = index.get<{ bytes: Buffer }>('SELECT bytes FROM spares WHERE sha256 = ?', sha256);
    if (spare) await objects.addBytes(spare.bytes);
  }

  /** Only while no run is open, since one may need them. */
  dropOldSpares(): void {
    this.#dependencies.index.change(
      'DELETE FROM spares WHERE NOT EXISTS (SELECT 1 FROM hashes WHERE hashes.sha256 = spares.sha256)',
    );
  }

  #remember(projectPath: string, stats: Stats, sha256: string): void {
    this.#dependencies.index.change(
      'REPLACE INTO hashes VALUES (?, ?, ?)',
      projectPath,
      stampOf(stats),
      sha256,
    );
  }
}
