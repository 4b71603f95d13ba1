import { chmodSync, mkdirSync, rmdirSync, rmSync, readdirSync } from 'node:fs';
import type { Run } from '../../shared/domain/run.ts';
import { ifReachable } from '../platform/file-errors.ts';
import { restoreVersion } from '../provenance/history.ts';
import { foldersAbove } from '../provenance/recorded-path.ts';
import type { ProjectRecords } from '../provenance/store/project-records.ts';
import { recordVersions } from '../provenance/versions.ts';
import { mapConcurrently } from '../runs/concurrently.ts';

/** The files that a step is about to change, as they were before it. */
export class EarlierOutputs {
  readonly #records: ProjectRecords;
  readonly #run: Run;
  readonly #hashes = new Map<string, string | undefined>();
  /** Of the files that were cleared away. */
  readonly #modes = new Map<string, number>();

  constructor(records: ProjectRecords, run: Run) {
    this.#records = records;
    this.#run = run;
  }

  get cleared(): string[] {
    return [...this.#modes.keys()];
  }

  async keep(): Promise<void> {
    const { outputs, deletions = [] } = this.#run;
    const touched = [...outputs, ...deletions].map(({ path }) => path);
    await recordVersions(this.#records, touched, 'outside');
    await mapConcurrently(touched, async (file) => {
      this.#hashes.set(file, (await this.#records.files.identify(file))?.sha256);
    });
  }

  /** Lets the step start as it first did: `make` would skip a file that is there, and `>>` would add to it. */
  clear(results: string[]): void {
    const { files, objects } = this.#records;
    for (const file of results) {
      const [sha256, stats] = [this.#hashes.get(file), files.stat(file)];
      if (!sha256 || !stats || !objects.has(sha256) || !files.mayCopy(file, stats.size)) continue;
      this.#modes.set(file, stats.mode);
      rmSync(files.absolute(file));
    }
    const made = new Set(this.#run.newFolders);
    for (const folder of foldersAbove(this.#hashes.keys()).toReversed()) {
      const place = files.absolute(folder);
      if (!made.has(folder)) mkdirSync(place, { recursive: true });
      else if (ifReachable(() => readdirSync(place))?.length === 0) ifReachable(() => rmdirSync(place));
    }
  }

  /** What the step wrote in their place stays in the history. */
  async putBack(some: Iterable<string> = this.#hashes.keys()): Promise<void> {
    const records = this.#records;
    const { files, objects } = records;
    for (const file of some) {
      const [earlier, present] = [this.#hashes.get(file), await files.keep(file)];
      if (present?.sha256 === earlier || (present && !objects.has(present.sha256))) continue;
      if (earlier === undefined) {
        await recordVersions(records, [file], 'outside');
        rmSync(files.absolute(file));
        await recordVersions(records, [file], 'restore');
      } else if (objects.has(earlier)) await restoreVersion(records, file, earlier);
    }
  }

  restoreModes(): void {
    for (const [file, mode] of this.#modes) {
      ifReachable(() => chmodSync(this.#records.files.absolute(file), mode));
    }
  }
}
