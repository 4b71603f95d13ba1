import type { Change } from '../../shared/api/system.ts';
import { Pulse } from './pulse.ts';

/** Tells clients what to fetch again. Only the latest change to each topic is kept. */
export class ChangeFeed {
  readonly #latest = new Map<string, Change>();
  readonly #pulse = new Pulse();
  #seq = 0;

  announce(topic: Change['topic'], projectId?: string): void {
    this.#seq += 1;
    this.#latest.set(`${topic} ${projectId}`, { seq: this.#seq, topic, projectId });
    this.#pulse.fire();
  }

  async *follow(signal?: AbortSignal): AsyncGenerator<Change> {
    let seen = this.#seq;
    yield { seq: seen, topic: 'everything' };
    while (!signal?.aborted) {
      if (seen === this.#seq) await this.#pulse.next(signal);
      const unseen = [...this.#latest.values()].filter(({ seq }) => seq > seen);
      seen = this.#seq;
      yield* unseen.sort((a, b) => a.seq - b.seq);
    }
  }
}
