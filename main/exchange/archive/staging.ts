import { mkdirSync, readdirSync, renameSync, rmdirSync, rmSync, statfsSync } from 'node:fs';
import path from 'node:path';
import { Problem } from '../../../shared/problems/problem.ts';
import { syncFolder } from '../../platform/durability.ts';
import { ifReachable } from '../../platform/file-errors.ts';
import { isTaken } from '../free-path.ts';
import { draftIn } from '../output/destination.ts';

/** An import must not take the last of the space that the ledger and the system need. */
const SPACE_TO_LEAVE_BYTES = 64 * 2 ** 20;

export function spareBytes(folder: string): number {
  const { bavail, bsize } = statfsSync(folder);
  return Math.max(0, bavail * bsize - SPACE_TO_LEAVE_BYTES);
}

/** A hidden folder that becomes the project once all is checked. Otherwise it goes, and leaves no trace. */
export class Staging implements Disposable {
  readonly path: string;
  readonly #target: string;
  /** An empty folder is filled, not replaced: it may be a shell's current one, or a mount. */
  readonly #inPlace: boolean;
  readonly #firstMade: string;
  #committed = false;

  constructor(target: string) {
    this.#target = target;
    this.#inPlace = isTaken(target);
    this.#refuseIfTaken(0);
    this.path = draftIn(this.#inPlace ? target : path.dirname(target));
    this.#firstMade = mkdirSync(this.path, { recursive: true }) ?? this.path;
  }

  commit(): void {
    this.#refuseIfTaken(Number(this.#inPlace));
    if (this.#inPlace) {
      for (const name of readdirSync(this.path)) {
        renameSync(path.join(this.path, name), path.join(this.#target, name));
      }
      rmdirSync(this.path);
    } else {
      renameSync(this.path, this.#target);
    }
    this.#committed = true;
    syncFolder(path.dirname(this.path));
  }

  [Symbol.dispose](): void {
    if (this.#committed) return;
    rmSync(this.path, { recursive: true, force: true });
    let made = path.dirname(this.path);
    for (
      ;
      made.length >= this.#firstMade.length && readdirSync(made).length === 0;
      made = path.dirname(made)
    ) {
      rmdirSync(made);
    }
  }

  #refuseIfTaken(ownEntries: number): void {
    if (isTaken(this.#target) && ifReachable(() => readdirSync(this.#target))?.length !== ownEntries) {
      throw new Problem('importFolderTaken', { path: this.#target });
    }
  }
}
