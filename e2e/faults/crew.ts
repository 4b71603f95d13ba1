import type { ProblemReport } from '../../shared/problems/problem.ts';
import type { Rig } from './rig.ts';
import { Worker, type Workload } from './worker.ts';

export type Excuse = (problem: ProblemReport, workload: string) => boolean;

/** The workloads at work. It judges each of their setbacks by the faults that have just struck. */
export class Crew {
  readonly setbacks: ProblemReport[] = [];
  readonly #rig: Rig;
  readonly #workers: Worker[];
  #excuses: Excuse[] = [];

  constructor(rig: Rig, workloads: Workload[]) {
    this.#rig = rig;
    this.#workers = workloads.map(
      (workload) => new Worker(workload, (problem) => this.#judge(problem, workload.name)),
    );
  }

  get names(): string[] {
    return this.#workers.map(({ workload }) => workload.name);
  }

  /** The fault before still counts, since a step that it spoiled may be the last to end. */
  excuse(excuse: Excuse): void {
    this.#excuses = [...this.#excuses.slice(-1), excuse];
  }

  /** Waits until each has begun a new step, and that has ended, or succeeded. */
  untilEachHas(result: 'ended' | 'succeeded', names = this.names): Promise<void> {
    const awaited = this.#workers
      .filter(({ workload }) => names.includes(workload.name))
      .map(({ workload: { name }, last }) => ({ name, last, from: last.begun }));
    return this.#rig.untilNo(`no step has ${result} in`, () =>
      awaited.filter(({ last, from }) => last[result] <= from).map(({ name }) => name),
    );
  }

  async stop(): Promise<void> {
    await Promise.all(this.#workers.map((worker) => worker.stop()));
  }

  #judge(problem: ProblemReport, workload: string): void {
    this.setbacks.push(problem);
    if (this.#excuses.some((excuse) => excuse(problem, workload))) return;
    this.#rig.complaints.push(`${workload} failed with ${problem.code}: ${problem.message}`);
  }
}
