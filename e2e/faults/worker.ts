import { setTimeout } from 'node:timers/promises';
import { type ProblemReport, reportOf } from '../../shared/problems/problem.ts';

export interface Workload {
  name: string;
  /** Between steps, so that a cheap workload leaves time for the others. */
  restMs: number;
  /** One piece of work, from the request to its result. It announces its own name as a moment, once it is under way. */
  step(number: number): Promise<void>;
  /** Checks that all that was acknowledged is there, and returns how much that is. */
  account(): Promise<Record<string, number>>;
}

/** Ends a step as the API's own errors do. */
export function setback({ code, message }: Pick<ProblemReport, 'code' | 'message'>): Error {
  return Object.assign(new Error(message), { data: { code, message, params: {} } });
}

/** Takes a workload's steps, one after another, whatever becomes of them. */
export class Worker {
  readonly workload: Workload;
  /** The numbers of the last steps that began, ended and succeeded. */
  readonly last = { begun: 0, ended: 0, succeeded: 0 };
  readonly #finished: Promise<void>;
  #isStopping = false;

  constructor(workload: Workload, onSetback: (problem: ProblemReport) => void) {
    this.workload = workload;
    this.#finished = this.#work(onSetback);
  }

  stop(): Promise<void> {
    this.#isStopping = true;
    return this.#finished;
  }

  async #work(onSetback: (problem: ProblemReport) => void): Promise<void> {
    while (!this.#isStopping) {
      const number = ++this.last.begun;
      try {
        await this.workload.step(number);
        this.last.succeeded = number;
      } catch (error) {
        onSetback(reportOf(error));
      }
      this.last.ended = number;
      await setTimeout(this.workload.restMs);
    }
  }
}
