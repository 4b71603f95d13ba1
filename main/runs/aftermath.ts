import { lstatSync, statSync } from 'node:fs';
import type { Run } from '../../shared/domain/run.ts';
import { ifReachable, statIfReachable } from '../platform/file-errors.ts';
import { type Content, stampOf } from '../provenance/store/project-files.ts';
import { foldersAbove } from '../provenance/recorded-path.ts';
import { hashFile } from '../provenance/store/objects.ts';
import type { ProjectRecords } from '../provenance/store/project-records.ts';
import { type Activity, locateName, summarise } from './activity.ts';
import type { Baseline, Before } from './baseline.ts';
import type { Observations } from './observations.ts';
import type { Start } from './run-folder.ts';
import { Scope } from './scope.ts';

/** A file may be dated a little after the last call that strace logged. */
const CLOCK_SLACK_MS = 50;
const FILE_CLOCK_LAG_MS = 10;

interface Sources {
  records: ProjectRecords;
  start: Start;
  baseline: Baseline;
  observations: Observations;
  startedAtMs: number;
  /** The run is being entered some time after it ended, so files may have changed since. */
  late: boolean;
}

/** The project after a run, beside what is known of it before. */
export class Aftermath {
  readonly records: ProjectRecords;
  readonly start: Start;
  readonly baseline: Baseline;
  readonly observations: Observations;
  readonly late: boolean;
  readonly scope: Scope;
  readonly activity: Activity;
  readonly before: Map<string, Before>;
  /** Files of which the version that the run used is not known. */
  readonly unseen = new Set<string>();
  readonly #startedAtMs: number;
  readonly #copies = new Map<string | undefined, string>();

  constructor({ records, start, baseline, observations, startedAtMs, late }: Sources) {
    this.records = records;
    this.start = start;
    this.baseline = baseline;
    this.observations = observations;
    this.late = late;
    this.scope = new Scope(records);
    this.activity = summarise(this.scope, observations);
    this.before = new Map(baseline.files);
    this.#startedAtMs = startedAtMs;
    for (const [file, copy] of observations.python.copies) this.#copies.set(this.scope.locate(file), copy);
  }

  /** Whether a file was made, changed or removed since the run began. */
  hasChanged(file: string): boolean {
    const stats = this.records.files.stat(file);
    const before = this.before.get(file);
    if (!stats) return true;
    return before ? before.stamp !== stampOf(stats) : stats.ctimeMs >= this.#startedAtMs;
  }

  changedAfterEnd(file: string): boolean {
    const { lastSeenMs = Infinity } = this.observations;
    return this.late && (this.records.files.stat(file)?.ctimeMs ?? 0) > lastSeenMs + CLOCK_SLACK_MS;
  }

  /** Undefined if there is no telling. */
  existedBefore(file: string): boolean | undefined {
    if (this.before.has(file)) return true;
    const born = this.records.files.stat(file)?.birthtimeMs;
    if (born && born < this.#startedAtMs) return true;
    if (this.baseline.complete) return false;
    return this.records.index.lastSighting(file)?.sha256 ? true : undefined;
  }

  /** The folders above some files that were made during the run, where the file system can tell. */
  newFoldersAbove(files: string[]): string[] {
    return foldersAbove(files).filter((folder) => {
      const bornMs = statIfReachable(this.records.files.absolute(folder))?.birthtimeMs ?? 0;
      return bornMs >= this.#startedAtMs || this.#isDuringEarlierCell(bornMs);
    });
  }

  /** One cell often makes the folder that a later one fills. */
  #isDuringEarlierCell(timeMs: number): boolean {
    for (let id = this.start.run.notebook?.previous; id;) {
      const cell = this.records.index.run(id);
      if (!cell || timeMs > Date.parse(cell.endedAt)) return false;
      if (timeMs >= Date.parse(cell.startedAt) - FILE_CLOCK_LAG_MS) return true;
      id = cell.notebook?.previous;
    }
    return false;
  }

  /** The folders that the run needed only for files of passing use. */
  workFolders(): string[] {
    const passing = [...this.activity.deleted].filter((file) => !this.activity.read.has(file));
    const made = new Set(this.newFoldersAbove(passing));
    return foldersAbove(passing).filter(
      (folder) => !made.has(folder) && statIfReachable(this.records.files.absolute(folder)),
    );
  }

  /** The links that the run followed, other than those that it made. */
  linksFollowed(): NonNullable<Run['links']> {
    const { aliases } = this.activity;
    return [...new Set([...foldersAbove(aliases), ...aliases])].flatMap((name) => {
      const file = this.records.files.absolute(name);
      const stats = ifReachable(() => lstatSync(file));
      if (!stats?.isSymbolicLink() || stats.ctimeMs >= this.#startedAtMs) return [];
      const [path, target] = [locateName(this.scope, file), this.scope.locate(file)];
      return path && target !== undefined && target !== path ? [{ path, target }] : [];
    });
  }

  /** What a file held before the run changed it. Its bytes are stored, if they were held. */
  async keepEarlier(file: string): Promise<Content | undefined> {
    const { files, objects } = this.records;
    const { sha256, size = 0 } = this.before.get(file) ?? {};
    if (sha256) await files.keepSpare(file, { sha256, size });
    const copy = this.#copies.get(file);
    if (!copy || (sha256 && objects.has(sha256)) || this.existedBefore(file) === false) {
      return sha256 ? { sha256, size } : undefined;
    }
    const copied = statSync(copy).size;
    return {
      sha256: files.mayCopy(file, copied) ? await objects.addFile(copy) : await hashFile(copy),
      size: copied,
    };
  }
}
