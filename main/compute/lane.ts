import { type ProblemReport, reportOf } from '../../shared/problems/problem.ts';
import { Pulse } from '../host/pulse.ts';

const MAX_PAUSE_MS = 120_000;

interface Setback {
  problem: ProblemReport;
  count: number;
  retryAt: number;
}

export interface Chores<Item> {
  due(): Item[];
  work(item: Item): Promise<void>;
  /** After the first failure. It doubles with each further one. */
  pauseMs: number;
  onTrouble(error: unknown): void;
}

/** Does one kind of chore, one at a time. One that fails is tried again later, and holds up no other. */
export class Lane<Item> {
  readonly finished: Promise<void>;
  readonly #chores: Chores<Item>;
  readonly #setbacks = new Map<Item, Setback>();
  readonly #woken = new Pulse();

  constructor(chores: Chores<Item>, stop: AbortSignal) {
    this.#chores = chores;
    this.finished = this.#run(stop);
  }

  problemOf(item: Item): ProblemReport | undefined {
    return this.#setbacks.get(item)?.problem;
  }

  wake(): void {
    this.#woken.fire();
  }

  /** For when the cause of the failures may be gone. */
  retryNow(): void {
    this.#setbacks.clear();
    this.wake();
  }

  async #run(stop: AbortSignal): Promise<void> {
    // Its owner is whole only once its constructor has returned.
    await Promise.resolve();
    while (!stop.aborted) {
      const retryAt = (item: Item): number => this.#setbacks.get(item)?.retryAt ?? 0;
      const [next] = this.#chores.due().sort((a, b) => retryAt(a) - retryAt(b));
      const wait = next === undefined ? undefined : retryAt(next) - Date.now();
      if (next !== undefined && (wait ?? 0) <= 0) {
        await this.#attempt(next, stop);
        continue;
      }
      using _timer = wait === undefined ? undefined : setTimeout(() => this.wake(), wait);
      await this.#woken.next(stop);
    }
  }

  async #attempt(item: Item, stop: AbortSignal): Promise<void> {
    try {
      await this.#chores.work(item);
      if (this.#setbacks.delete(item)) this.#chores.onTrouble(undefined);
    } catch (error) {
      if (stop.aborted) return;
      const count = this.#setbacks.get(item)?.count ?? 0;
      const pause = Math.min(this.#chores.pauseMs * 2 ** count, Math.max(MAX_PAUSE_MS, this.#chores.pauseMs));
      this.#setbacks.set(item, { problem: reportOf(error), count: count + 1, retryAt: Date.now() + pause });
      this.#chores.onTrouble(error);
    }
  }
}
