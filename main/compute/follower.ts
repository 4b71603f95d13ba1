import { setTimeout } from 'node:timers/promises';
import { isUnderWay } from '../../shared/domain/job.ts';
import type { BackendKind, Machine } from '../../shared/domain/machine.ts';
import { Problem, type ProblemReport, reportOf } from '../../shared/problems/problem.ts';
import type { Services } from '../host/services.ts';
import type { Backend, Batch, Sighting } from './backends/backend.ts';
import { closeJob } from './endings.ts';
import { fetchEnded } from './fetching.ts';
import { armsIn, batchName, type StoredArm, type StoredJob } from './job-store.ts';
import { type Chores, Lane } from './lane.ts';
import { start } from './starting.ts';

/** A scheduler is shared by a whole institute, and is asked less often than a workstation. */
const INTERVAL_SECONDS: Record<BackendKind, number> = { ssh: 2, slurm: 10, modal: 10 };

/** All that a chore on one machine needs. */
export interface Site {
  services: Services;
  machine: Machine;
  backend: Backend;
  signal: AbortSignal;
}

/** Sees one machine's jobs through. Sending, looking and fetching go on side by side, so a long transfer delays no news. */
export class Follower {
  readonly machine: Machine;
  readonly backend: Backend;
  readonly #site: Site;
  readonly #stop = new AbortController();
  readonly #intervalMs: number;
  readonly #starting: Lane<StoredJob>;
  readonly #looking: Lane<Machine>;
  readonly #cancelling: Lane<StoredJob>;
  readonly #fetching: Lane<StoredJob>;
  /** The batches that the machine has been told to stop. */
  readonly #cancelled = new Set<string>();
  #sending: { job: StoredJob; abort: AbortController } | undefined;
  #connectProblem: ProblemReport | undefined;
  #nextLookAt = 0;

  constructor(services: Services, machine: Machine, backend: Backend) {
    this.machine = machine;
    this.backend = backend;
    this.#site = { services, machine, backend, signal: this.#stop.signal };
    this.#intervalMs = 1000 * (machine.intervalSeconds ?? INTERVAL_SECONDS[machine.backend]);
    this.#starting = this.#lane({
      due: () => this.#jobs().filter((job) => armsIn(job, 'sending').length > 0),
      work: (job) => this.#start(job),
    });
    this.#looking = this.#lane({
      due: () => (this.#jobs().some(isOnMachine) ? [machine] : []),
      work: () => this.#look(),
    });
    this.#cancelling = this.#lane({
      due: () =>
        this.#jobs().filter(
          (job) => job.cancelling && isOnMachine(job) && !this.#cancelled.has(batchName(job)),
        ),
      work: async (job) => {
        await backend.cancel(batchOf(job, armsIn(job, 'queued', 'running')), this.#stop.signal);
        this.#cancelled.add(batchName(job));
      },
    });
    this.#fetching = this.#lane({
      due: () =>
        this.#jobs().filter((job) => armsIn(job, 'fetching').length > 0 || !job.arms.some(isUnderWay)),
      work: (job) => (job.arms.some(isUnderWay) ? fetchEnded(this.#site, job) : closeJob(this.#site, job)),
    });
  }

  get problem(): ProblemReport | undefined {
    return this.#jobs().flatMap((job) => this.problemOf(job) ?? [])[0] ?? this.#connectProblem;
  }

  problemOf(job: StoredJob): ProblemReport | undefined {
    const own = [this.#starting, this.#cancelling, this.#fetching].flatMap(
      (lane) => lane.problemOf(job) ?? [],
    );
    return own[0] ?? (isOnMachine(job) ? this.#looking.problemOf(this.machine) : undefined);
  }

  async connect(mayAsk: boolean): Promise<void> {
    const { compute, changes } = this.#site.services;
    try {
      await this.backend.connect(mayAsk ? compute.prompts.askerFor(this.machine.name) : undefined);
      this.#connectProblem = undefined;
      for (const lane of this.#lanes()) lane.retryNow();
    } catch (error) {
      this.#connectProblem = reportOf(error);
      throw error;
    } finally {
      changes.announce('machines');
    }
  }

  wake(): void {
    for (const lane of this.#lanes()) lane.wake();
  }

  /** For a job that was cancelled. */
  interrupt(job: StoredJob): void {
    if (this.#sending?.job === job && !job.launching) this.#sending.abort.abort();
    for (const lane of this.#lanes()) lane.retryNow();
  }

  async stop(): Promise<void> {
    this.#stop.abort();
    await Promise.all(this.#lanes().map(({ finished }) => finished));
  }

  async #start(job: StoredJob): Promise<void> {
    const abort = new AbortController();
    this.#sending = { job, abort };
    try {
      const batch = batchOf(job, armsIn(job, 'sending'));
      await start({ ...this.#site, signal: AbortSignal.any([this.#stop.signal, abort.signal]) }, job, batch);
    } catch (error) {
      if (!abort.signal.aborted) throw error;
    }
  }

  async #look(): Promise<void> {
    const { signal, services } = this.#site;
    await setTimeout(Math.min(this.#intervalMs, Math.max(0, this.#nextLookAt - Date.now())), undefined, {
      signal,
    });
    const followed = this.#jobs()
      .filter(isOnMachine)
      .map((job) => ({ job, arms: armsIn(job, 'queued', 'running') }));
    const sightings = await this.backend
      .look(
        followed.map(({ job, arms }) => batchOf(job, arms)),
        signal,
      )
      .finally(() => (this.#nextLookAt = Date.now() + this.#intervalMs));
    for (const { job, arms } of followed) {
      const changed = arms.filter((arm) => takeNote(arm, sightings.get(arm.schedulerId ?? '')));
      if (changed.length > 0) services.compute.jobs.save(job);
    }
  }

  #jobs(): StoredJob[] {
    return this.#site.services.compute.jobs.openOn(this.machine.name);
  }

  #lanes(): (Lane<StoredJob> | Lane<Machine>)[] {
    return [this.#starting, this.#looking, this.#cancelling, this.#fetching];
  }

  #lane<Item>({ due, work }: Pick<Chores<Item>, 'due' | 'work'>): Lane<Item> {
    const { changes, logger } = this.#site.services;
    const onTrouble = (error: unknown): void => {
      if (error && !(error instanceof Problem)) logger.error({ err: error }, 'a chore on a machine failed');
      changes.announce('jobs');
    };
    const workAndWake = (item: Item): Promise<void> => work(item).finally(() => this.wake());
    return new Lane({ due, work: workAndWake, pauseMs: this.#intervalMs, onTrouble }, this.#stop.signal);
  }
}

function isOnMachine({ arms }: StoredJob): boolean {
  return arms.some(({ state }) => state === 'queued' || state === 'running');
}

function batchOf(job: StoredJob, arms: StoredArm[]): Batch {
  return { name: batchName(job), plan: job.plan, arms };
}

/** Returns whether anything is new. */
function takeNote(arm: StoredArm, sighting: Sighting | undefined): boolean {
  if (!sighting) return false;
  const { state, outcome, schedulerState, reason, exitCode } = sighting;
  if (state === arm.state && schedulerState === arm.schedulerState && reason === arm.reason) return false;
  Object.assign(arm, {
    schedulerState,
    reason,
    outcome,
    exitCode,
    state: state === 'ended' ? 'fetching' : state,
  });
  if (state === 'ended') arm.endSeenAt = new Date().toISOString();
  return true;
}
