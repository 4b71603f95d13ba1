import { isUnderWay, type Job, type JobSummary, stateOf } from '../../shared/domain/job.ts';
import type { Machine, MachineStanding } from '../../shared/domain/machine.ts';
import type { Foundation } from '../host/foundation.ts';
import type { Services } from '../host/services.ts';
import type { Follower } from './follower.ts';
import { JobStore, type StoredJob } from './job-store.ts';
import { machineNamed } from './machine-store.ts';
import { Prompts } from './prompts.ts';

/** The host's machines and jobs. Nothing that talks to a machine is loaded until one is used. */
export class Compute implements AsyncDisposable {
  readonly jobs: JobStore;
  readonly prompts: Prompts;
  /** Jobs whose end their agent is waiting for, and so need not be told of. */
  readonly awaited = new Set<{ jobId: string }>();
  readonly #followers = new Map<string, Follower>();
  #services: Services | undefined;

  constructor(foundation: Foundation) {
    this.jobs = new JobStore(foundation);
    this.prompts = new Prompts(foundation.changes);
  }

  get workingCount(): number {
    return this.jobs.all().filter(({ closed }) => !closed).length;
  }

  /** Takes up the jobs that an earlier host left. */
  open(services: Services): void {
    this.#services = services;
    for (const name of new Set(this.jobs.all().flatMap(({ closed, plan }) => (closed ? [] : plan.machine)))) {
      this.followerOf(name).catch((error: unknown) =>
        services.logger.error({ err: error }, 'jobs were not taken up'),
      );
    }
  }

  /** The jobs go on, and so do the connections. */
  async [Symbol.asyncDispose](): Promise<void> {
    this.#services = undefined;
    await Promise.all([...this.#followers.values()].map((follower) => follower.stop()));
  }

  async followerOf(name: string): Promise<Follower> {
    const [{ Follower }, { backendFor }] = await Promise.all([
      import('./follower.ts'),
      import('./backends/all.ts'),
    ]);
    const services = this.#services;
    if (!services) throw new Error('the host is stopping');
    const machine = machineNamed(services.stateDir, name);
    const backend = this.#followers.get(machine.name)?.backend ?? (await backendFor(machine, services));
    const follower = this.#followers.get(machine.name) ?? new Follower(services, machine, backend);
    this.#followers.set(machine.name, follower);
    return follower;
  }

  /** For a machine that is changed or removed. */
  async stopFollowing(name: string): Promise<void> {
    const follower = this.#followers.get(name);
    this.#followers.delete(name);
    await follower?.stop();
  }

  standingOf(machine: Machine): MachineStanding {
    const activeJobs = this.jobs.openOn(machine.name).filter(({ arms }) => arms.some(isUnderWay)).length;
    return { ...machine, activeJobs, problem: this.#followers.get(machine.name)?.problem ?? null };
  }

  summaryOf(job: StoredJob): JobSummary {
    const { id, projectId, submittedAt, plan, arms } = job;
    const state = stateOf(arms);
    const groups = [...Map.groupBy(arms, (arm) => arm.state)];
    const underWay = isUnderWay({ state });
    return {
      id,
      projectId,
      submittedAt,
      machine: plan.machine,
      command: plan.command,
      state,
      armStates: Object.fromEntries(groups.map(([each, members]) => [each, members.length])),
      cancelling: underWay && job.cancelling,
      problem: (underWay && this.#followers.get(plan.machine)?.problemOf(job)) || null,
    };
  }

  /** Newest first. */
  summariesIn(projectId: string): JobSummary[] {
    const own = this.jobs.all().filter((job) => job.projectId === projectId);
    return own.map((job) => this.summaryOf(job)).reverse();
  }

  viewOf(job: StoredJob): Job {
    return { ...this.summaryOf(job), plan: job.plan, arms: job.arms, sentBytes: job.sentBytes };
  }
}
