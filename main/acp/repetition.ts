import type { ToolCall } from '../../shared/domain/session-event.ts';

export const MAX_REPEATS = 8;

// Checking on a job every so often gives the same result many times, and is no fault.
const PATIENT_MS = 10_000;

/** Notices an agent that makes the same call, with the same result, again and again. */
export class RepetitionWatch {
  #last = { id: '', signature: '', time: 0 };
  #count = 0;

  isStuck({ id, status, title, command, input, changes, output }: ToolCall, now: number): boolean {
    if (id === this.#last.id || (status !== 'completed' && status !== 'failed')) return false;
    const signature = JSON.stringify([title, command, input, changes, output]);
    const repeats = signature === this.#last.signature && now - this.#last.time < PATIENT_MS;
    this.#count = repeats ? this.#count + 1 : 1;
    this.#last = { id, signature, time: now };
    return this.#count >= MAX_REPEATS;
  }
}
