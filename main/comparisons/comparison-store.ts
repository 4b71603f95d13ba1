import { readdirSync, rmSync } from 'node:fs';
import path from 'node:path';
import { z } from 'zod';
import { Id, ProblemReportSchema, Timestamp } from '../../shared/domain/common.ts';
import { Comparison, Entrant } from '../../shared/domain/comparison.ts';
import { Problem } from '../../shared/problems/problem.ts';
import type { ChangeFeed } from '../host/change-feed.ts';
import type { Logger } from '../host/logger.ts';
import { ifReachable } from '../platform/file-errors.ts';
import { readDocument, writeDocument } from '../store/document.ts';

const AttemptRecord = z.object({
  id: Id,
  name: z.string(),
  entrant: Entrant,
  /** Null until the copy is whole. */
  copyId: Id.nullable(),
  sessionId: Id.nullable(),
  /** Why it did not get the message. */
  problem: ProblemReportSchema.nullable(),
});
export type AttemptRecord = z.infer<typeof AttemptRecord>;

const ComparisonRecord = z.object({
  id: Id,
  projectId: Id,
  text: z.string(),
  createdAt: Timestamp,
  unattended: z.boolean(),
  network: z.boolean(),
  /** Holds the copies. */
  folder: z.string(),
  attempts: z.array(AttemptRecord),
  notes: z.array(ProblemReportSchema),
  /** How things stood when one was kept. */
  outcome: Comparison.nullable(),
});
export type ComparisonRecord = z.infer<typeof ComparisonRecord>;

const Baseline = z.object({
  /** The length of this machine's ledger file when it was copied. What follows is the agent's. */
  ledgerBytes: z.int(),
  files: z.array(
    z.object({
      path: z.string(),
      /** The stamps of the project's file and of the copy's. */
      original: z.string(),
      copied: z.string(),
      /** Null for a large file, which is known by its stamps alone. */
      sha256: z.string().nullable(),
    }),
  ),
  /** The links to the project's own files and environments, and the project's links. None is the agent's work. */
  links: z.array(z.string()),
  /** Those among them that stand for a file of the project. */
  lent: z.array(z.string()),
});
export type Baseline = z.infer<typeof Baseline>;

const COMPARISON = { version: 1, schema: ComparisonRecord };
const BASELINE = { version: 1, schema: Baseline };

interface Dependencies {
  stateDir: string;
  changes: ChangeFeed;
  logger: Logger;
}

/** Kept in the state folder, where an agent in the sandbox cannot alter what its copy is compared with. */
export class ComparisonStore {
  readonly #folder: string;
  readonly #dependencies: Dependencies;
  readonly #tasks = new Map<string, Promise<unknown>>();

  constructor(dependencies: Dependencies) {
    this.#folder = path.join(dependencies.stateDir, 'comparisons');
    this.#dependencies = dependencies;
  }

  /** Newest first. One that cannot be read does not hide the others, and asking for it gives the reason. */
  list(): ComparisonRecord[] {
    const records = (ifReachable(() => readdirSync(this.#folder)) ?? []).flatMap((id) => {
      try {
        return this.find(id) ?? [];
      } catch (error) {
        this.#dependencies.logger.warn({ err: error }, 'a comparison cannot be read');
        return [];
      }
    });
    return records.sort((a, b) => b.createdAt.localeCompare(a.createdAt));
  }

  find(id: string): ComparisonRecord | undefined {
    return readDocument(this.#file(id, 'comparison'), COMPARISON);
  }

  get(id: string): ComparisonRecord {
    const record = this.find(id);
    if (!record) throw new Problem('comparisonUnknown', { id });
    return record;
  }

  save(record: ComparisonRecord): void {
    writeDocument(this.#file(record.id, 'comparison'), COMPARISON, record);
    this.#dependencies.changes.announce('comparisons');
  }

  remove(id: string): void {
    rmSync(path.join(this.#folder, id), { recursive: true, force: true });
    this.#dependencies.changes.announce('comparisons');
  }

  baseline(id: string, attempt: string): Baseline {
    const file = this.#file(id, `baseline-${attempt}`);
    const baseline = readDocument(file, BASELINE);
    if (!baseline) throw new Problem('fileMissing', { path: file });
    return baseline;
  }

  saveBaseline(id: string, attempt: string, baseline: Baseline): void {
    writeDocument(this.#file(id, `baseline-${attempt}`), BASELINE, baseline);
  }

  removeBaseline(id: string, attempt: string): void {
    rmSync(this.#file(id, `baseline-${attempt}`), { force: true });
  }

  isBusy(id: string): boolean {
    return this.#tasks.has(id);
  }

  /** One task at a time for each comparison, so that none is discarded while it is being copied or kept. */
  inTurn<Result>(id: string, work: () => Promise<Result>): Promise<Result> {
    const task: Promise<Result> = Promise.allSettled([this.#tasks.get(id)])
      .then(work)
      .finally(() => this.#tasks.get(id) === task && this.#tasks.delete(id));
    this.#tasks.set(id, task);
    return task;
  }

  #file(id: string, name: string): string {
    return path.join(this.#folder, id, `${name}.json`);
  }
}
