import { existsSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { z } from 'zod';
import { Repetition } from '../../shared/api/compute.ts';
import { Id, Timestamp } from '../../shared/domain/common.ts';
import { Arm, Declared, JobPlan, JobState } from '../../shared/domain/job.ts';
import { Actor, RunEnvironment } from '../../shared/domain/run.ts';
import { Sender } from '../../shared/domain/sender.ts';
import { Problem } from '../../shared/problems/problem.ts';
import type { Foundation } from '../host/foundation.ts';
import { readDocument, writeDocument } from '../store/document.ts';
import { writeText } from '../store/text.ts';

const StoredArm = Arm.extend({
  /** How the scheduler says that it ended, and when the host first heard that it had. */
  outcome: JobState.optional(),
  endSeenAt: Timestamp.optional(),
  logBytes: z.int().optional(),
  /** Files of its own are still on the machine. */
  leftFiles: z.boolean().optional(),
  /** Only in a reproduction, which enters no run. */
  environment: RunEnvironment.optional(),
});
export type StoredArm = z.infer<typeof StoredArm>;

const StoredJob = z.object({
  id: Id,
  projectId: Id,
  submittedAt: Timestamp,
  /** That of its runs: `record`, `agent` or `rebuild`. */
  origin: z.string(),
  actor: Actor.nullable(),
  git: RunEnvironment.shape.git,
  plan: JobPlan,
  /** Its `computePlan` among the research records. */
  planRecord: Id,
  declared: Declared,
  scratch: Repetition.shape.scratch,
  /** The agent to tell of its end, and the limits of the turn that submitted it. */
  listener: z.object({ from: Sender, unattended: z.boolean(), network: z.boolean() }).optional(),
  attempt: z.int(),
  attemptedAt: Timestamp,
  /** Saved before the machine is told to start this attempt. From then on it may be running, whatever was heard. */
  launching: z.boolean(),
  cancelling: z.boolean(),
  /** It has ended, and all that follows from that is done. */
  closed: z.boolean(),
  sentBytes: z.number(),
  arms: z.array(StoredArm),
});
export type StoredJob = z.infer<typeof StoredJob>;

const FORMAT = { version: 1, schema: StoredJob, secret: true };

/** A file for each job, in the state folder. Each says what the job needs next, so resuming is the same as going on. */
export class JobStore {
  readonly #foundation: Pick<Foundation, 'changes' | 'logger'>;
  readonly #folder: string;
  #loaded: Map<string, StoredJob> | undefined;

  constructor(foundation: Pick<Foundation, 'stateDir' | 'changes' | 'logger'>) {
    this.#foundation = foundation;
    this.#folder = path.join(foundation.stateDir, 'compute', 'jobs');
  }

  /** Oldest first. */
  all(): StoredJob[] {
    return [...this.#jobs().values()];
  }

  openOn(machine: string): StoredJob[] {
    return this.all().filter(({ closed, plan }) => !closed && plan.machine === machine);
  }

  find(projectId: string, id: string): StoredJob | undefined {
    const job = this.#jobs().get(id);
    return job?.projectId === projectId ? job : undefined;
  }

  get(projectId: string, id: string): StoredJob {
    const job = this.find(projectId, id);
    if (!job) throw new Problem('jobUnknown', { id });
    return job;
  }

  save(job: StoredJob): void {
    writeDocument(path.join(this.#folder, `${job.id}.json`), FORMAT, job);
    this.#jobs().set(job.id, job);
    this.#foundation.changes.announce('jobs', job.projectId);
  }

  saveLog(job: StoredJob, arm: Arm, text: string): void {
    writeText(this.#logOf(job, arm), text, { mode: 0o600 });
  }

  /** Of an arm that has ended. */
  log(job: StoredJob, arm: StoredArm): string {
    return arm.logBytes ? readFileSync(this.#logOf(job, arm), 'utf8') : '';
  }

  #logOf({ id }: StoredJob, { index }: Arm): string {
    return path.join(this.#folder, id, `${index}.log`);
  }

  #jobs(): Map<string, StoredJob> {
    this.#loaded ??= new Map(
      (existsSync(this.#folder) ? readdirSync(this.#folder) : [])
        .filter((name) => name.endsWith('.json'))
        .flatMap((name) => this.#read(name) ?? [])
        .sort((a, b) => a.submittedAt.localeCompare(b.submittedAt))
        .map((job) => [job.id, job]),
    );
    return this.#loaded;
  }

  /** One that is damaged, or from a newer release, is left as it is and does not stop the others. */
  #read(name: string): StoredJob | undefined {
    try {
      return readDocument(path.join(this.#folder, name), FORMAT);
    } catch (error) {
      this.#foundation.logger.warn({ err: error }, 'a job could not be read');
      return undefined;
    }
  }
}

export function batchName({ id, attempt }: StoredJob): string {
  return `${id}-${attempt}`;
}

export function armsIn(job: StoredJob, ...states: JobState[]): StoredArm[] {
  return job.arms.filter(({ state }) => states.includes(state));
}
