import type { Sender } from '../../shared/domain/sender.ts';
import { Problem } from '../../shared/problems/problem.ts';

const MAX_A_MINUTE = 20;
/** A chain that is longer is a loop. */
const MAX_HOPS = 8;
/** A chain that branches is bounded by its total. */
const MAX_FROM_ONE_TURN = 60;
const ORIGINS_KEPT = 1000;
const MINUTE_MS = 60_000;

/** Keeps messages between agents from running away, and their waits from closing a circle. */
export class Traffic {
  #recent: { sessionId: string; time: number }[] = [];
  readonly #totals = new Map<string, number>();
  readonly #waits = new Set<{ from: string; to: string }>();

  /** A waiting agent keeps its process, and must not keep out the one that it waits for. */
  get extraProcesses(): number {
    return Math.min(MAX_HOPS, new Set(this.#waits.values().map(({ from }) => from)).size);
  }

  /** Counts a message, or throws why it may not go. */
  admit({ sessionId, origin, hops }: Sender, now = Date.now()): void {
    const total = (this.#totals.get(origin) ?? 0) + 1;
    if (hops > MAX_HOPS) throw new Problem('peerLoop', { limit: MAX_HOPS });
    if (total > MAX_FROM_ONE_TURN) throw new Problem('peerLoop', { limit: MAX_FROM_ONE_TURN });
    this.#recent = this.#recent.filter(({ time }) => time > now - MINUTE_MS);
    if (this.#recent.filter((sent) => sent.sessionId === sessionId).length >= MAX_A_MINUTE) {
      throw new Problem('peerTooFast', { limit: MAX_A_MINUTE });
    }
    this.#recent.push({ sessionId, time: now });
    this.#totals.delete(origin);
    this.#totals.set(origin, total);
    const [oldest = ''] = this.#totals.keys();
    if (this.#totals.size > ORIGINS_KEPT) this.#totals.delete(oldest);
  }

  /** Notes that one session waits for another, until the result is disposed of. Undefined if that closes a circle. */
  beginWait(from: string, to: string): Disposable | undefined {
    const reached = new Set([to]);
    for (const session of reached) {
      for (const wait of this.#waits) if (wait.from === session) reached.add(wait.to);
    }
    if (reached.has(from)) return undefined;
    const wait = { from, to };
    this.#waits.add(wait);
    return { [Symbol.dispose]: () => void this.#waits.delete(wait) };
  }
}
