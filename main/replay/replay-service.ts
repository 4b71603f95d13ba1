import type { Replay } from '../../shared/domain/replay.ts';
import { Problem } from '../../shared/problems/problem.ts';
import type { ChangeFeed } from '../host/change-feed.ts';
import type { Environment } from '../platform/environment.ts';
import type { ProjectRegistry } from '../projects/project-registry.ts';
import type { Proposal, ReplayJob, StartOptions, Wish } from './job.ts';

const FINISHED_KEPT = 20;

interface Dependencies {
  stateDir: string;
  environment: Promise<Environment>;
  changes: ChangeFeed;
  projects: ProjectRegistry;
}

/** The host's rebuilds and reproductions. They go on with no client, and are cancelled when the host stops. */
export class ReplayService implements AsyncDisposable {
  readonly #dependencies: Dependencies;
  /** By project, newest first. */
  readonly #jobs = new Map<string, ReplayJob[]>();

  constructor(dependencies: Dependencies) {
    this.#dependencies = dependencies;
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await Promise.all([...this.#jobs.values()].flat().map((job) => job.cancel()));
  }

  get workingCount(): number {
    return [...this.#jobs.values()].flat().filter(isRunning).length;
  }

  list(projectId: string): Replay[] {
    return this.#jobsOf(projectId).map(({ replay }) => replay);
  }

  async propose(projectId: string, wish: Wish): Promise<Proposal> {
    const { stateDir, projects, environment } = this.#dependencies;
    const { propose } = await import('./job.ts');
    return propose({ root: projects.rootOf(projectId), stateDir }, wish, await environment);
  }

  find(projectId: string, id: string | undefined): ReplayJob | undefined {
    return this.#jobsOf(projectId).find(({ replay }) => replay.id === id);
  }

  async start(
    projectId: string,
    proposal: Proposal,
    options: Omit<StartOptions, 'onChange'>,
  ): Promise<ReplayJob> {
    const { ReplayJob } = await import('./job.ts');
    const repeated = this.find(projectId, options.id);
    if (repeated) return repeated;
    const { changes } = this.#dependencies;
    const onChange = (): void => changes.announce('replays', projectId);
    const job = new ReplayJob(proposal, { ...options, onChange });
    const earlier = this.#jobsOf(projectId).filter(
      (other, position) => position < FINISHED_KEPT || isRunning(other),
    );
    this.#jobs.set(projectId, [job, ...earlier]);
    void job.finished.then(() => changes.announce('provenance', projectId));
    onChange();
    return job;
  }

  cancel(projectId: string, id: string): Promise<Replay> {
    const job = this.find(projectId, id);
    if (!job) throw new Problem('replayUnknown', { id });
    return job.cancel();
  }

  #jobsOf(projectId: string): ReplayJob[] {
    this.#dependencies.projects.pathOf(projectId);
    return this.#jobs.get(projectId) ?? [];
  }
}

function isRunning({ replay }: ReplayJob): boolean {
  return replay.state === 'running';
}
