import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import path from 'node:path';
import { z } from 'zod';
import { ProblemReportSchema, Timestamp } from '../../shared/domain/common.ts';
import { Run, RunEnvironment } from '../../shared/domain/run.ts';
import { ifReachable } from '../platform/file-errors.ts';
import { type ProjectLocation, recordingFolder } from '../provenance/store/project-records.ts';
import { readDocument } from '../store/document.ts';
import { tryLock } from '../store/lock.ts';
import { Baseline } from './baseline.ts';

/** What is known of a run when it starts. With the observers' logs, it is enough to enter the run after a crash. */
const Start = z.object({
  run: Run.omit({ endedAt: true, exitCode: true, status: true, inputs: true, outputs: true }),
  git: RunEnvironment.shape.git,
  named: z.array(z.string()),
  declared: z.object({
    inputs: z.array(z.string()),
    outputs: z.array(z.string()),
    folders: z.array(z.string()),
  }),
});
export type Start = z.infer<typeof Start>;

const End = z.object({
  endedAt: Timestamp,
  exitCode: z.int().nullable(),
  blindSpots: z.array(ProblemReportSchema),
});
export type End = z.infer<typeof End>;

const VERSION = 1;

/** The working files of a run that is not yet finally entered. They are in the state folder, not the project. */
export class RunFolder {
  readonly id: string;
  readonly path: string;

  constructor(project: ProjectLocation, id: string) {
    this.id = id;
    this.path = path.join(recordingFolder(project), id);
  }

  static all(project: ProjectLocation): RunFolder[] {
    return (ifReachable(() => readdirSync(recordingFolder(project))) ?? [])
      .filter((name) => name.startsWith('run_'))
      .map((id) => new RunFolder(project, id));
  }

  create(): void {
    mkdirSync(this.path, { recursive: true });
  }

  /** Whoever holds this enters the run. Undefined if another process does, or has just finished doing so. */
  claim(waitMs = 0): Disposable | undefined {
    try {
      return tryLock(this.#file('owner.lock'), waitMs);
    } catch (error) {
      if (existsSync(this.#file('start.json'))) throw error;
      return undefined;
    }
  }

  readStart(): Start | undefined {
    return readDocument(this.#file('start.json'), { version: VERSION, schema: Start });
  }

  readBaseline(): Baseline | undefined {
    return readDocument(this.#file('baseline.json'), { version: VERSION, schema: Baseline });
  }

  readEnd(): End | undefined {
    return readDocument(this.#file('end.json'), { version: VERSION, schema: End });
  }

  readLog(): string {
    return ifReachable(() => readFileSync(this.#file('output.log'), 'utf8')) ?? '';
  }

  /** By the clock that dates files, which lags the system's. */
  startedAtMs(): number {
    return statSync(this.#file('start.json')).mtimeMs;
  }

  writeStart(start: Start, baseline: Baseline): void {
    this.#write('baseline.json', JSON.stringify({ version: VERSION, ...baseline }));
    this.#write('start.json', JSON.stringify({ version: VERSION, ...start }));
  }

  writeEnd(end: End): void {
    this.#write('end.json', JSON.stringify({ version: VERSION, ...end }));
  }

  writeLog(text: string): void {
    this.#write('output.log', text);
  }

  /** Marks the run as done with. Do it while holding the claim, and `remove` after letting go. */
  retire(): void {
    rmSync(this.#file('start.json'), { force: true });
  }

  remove(): void {
    rmSync(this.path, { recursive: true, force: true, maxRetries: 3 });
  }

  /** Atomic but not synced: every command waits for this, and only the ledger must survive a power cut. */
  #write(name: string, text: string): void {
    writeFileSync(this.#file(`${name}.draft`), text);
    renameSync(this.#file(`${name}.draft`), this.#file(name));
  }

  #file(name: string): string {
    return path.join(this.path, name);
  }
}
