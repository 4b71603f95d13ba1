import type { Settings } from '../../shared/domain/settings.ts';
import { Pulse } from '../host/pulse.ts';
import type { AgentProcess } from './agent-process.ts';
import type { Launcher, Placement } from './launcher.ts';

type Limits = Pick<Settings, 'maxAgentProcesses' | 'agentIdleSeconds'>;

/** The process keeps running while any lease on it is held. */
export interface Lease extends Disposable {
  process: AgentProcess;
}

interface Slot {
  placement: Placement;
  place: string;
  /** What it was started with. Undefined once it should take no more turns. */
  revision: string | undefined;
  starting: Promise<AgentProcess>;
  process?: AgentProcess;
  leases: number;
  idleTimer?: NodeJS.Timeout;
}

/** Starts agents on demand, shares them where they can be, and stops them when idle or when their room is needed. */
export class AgentPool implements AsyncDisposable {
  readonly #launcher: Launcher;
  readonly #limits: () => Limits;
  /** Least recently used first. A slot stays until its process is gone, so the cap really bounds memory. */
  readonly #slots = new Set<Slot>();
  readonly #vacancy = new Pulse();
  readonly #closing = new AbortController();

  constructor(launcher: Launcher, limits: () => Limits) {
    this.#launcher = launcher;
    this.#limits = limits;
  }

  /** Waits for room. `onQueued` is called, once, if every process is busy elsewhere. */
  async acquire(
    placement: Placement,
    signal: AbortSignal,
    onQueued?: (limit: number) => void,
  ): Promise<Lease> {
    const givenUp = AbortSignal.any([signal, this.#closing.signal]);
    const place = JSON.stringify([
      placement.agent.id,
      placement.account,
      placement.root,
      placement.sessionId,
      placement.outfit.specialist?.id,
      placement.investigates,
    ]);
    for (let announce = onQueued; ;) {
      const revision = await this.#launcher.revision(placement);
      // Two processes must never have one session open.
      await this.#stopOwn(
        placement.sessionId,
        (slot) => slot.place !== place || !isCurrent(slot, revision, placement),
      );
      givenUp.throwIfAborted();
      const slot =
        this.#reusable(place, revision, placement) ?? this.#startIfRoom(placement, place, revision);
      if (slot) return this.#lease(slot);
      if (!this.#makeRoom()) {
        announce?.(this.#limits().maxAgentProcesses);
        announce = undefined;
      }
      await this.#vacancy.next(givenUp);
    }
  }

  /** Running turns finish on their process, and the next ones get a new one. Resolves once the idle ones have gone. */
  async retireAll(matches: (placement: Placement) => boolean): Promise<void> {
    const slots = [...this.#slots].filter(({ placement }) => matches(placement));
    for (const slot of slots) slot.revision = undefined;
    await Promise.all(slots.filter(({ leases }) => leases === 0).map((slot) => this.#stop(slot)));
  }

  /** Once this resolves, no process holds the session open, and its next turn opens it afresh. */
  async release(sessionId: string): Promise<void> {
    for (const slot of this.#slots) slot.process?.detach(sessionId);
    await this.#stopOwn(sessionId, () => true);
  }

  /** Lets those who wait see a raised cap. */
  reconsider(): void {
    this.#vacancy.fire();
  }

  async [Symbol.asyncDispose](): Promise<void> {
    this.#closing.abort();
    await Promise.all([...this.#slots].map((slot) => this.#stop(slot)));
  }

  async #stopOwn(sessionId: string | undefined, isOutdated: (slot: Slot) => boolean): Promise<void> {
    const own = [...this.#slots].filter(
      (slot) => sessionId && slot.placement.sessionId === sessionId && isOutdated(slot),
    );
    for (const slot of own) slot.revision = undefined;
    await Promise.all(own.map((slot) => this.#stop(slot)));
  }

  #reusable(place: string, revision: string, placement: Placement): Slot | undefined {
    const here = [...this.#slots].filter((slot) => slot.place === place);
    for (const slot of here) {
      if (!isCurrent(slot, revision, placement)) this.#retire(slot);
    }
    return here.find((slot) => slot.revision === revision);
  }

  #startIfRoom(placement: Placement, place: string, revision: string): Slot | undefined {
    if (this.#slots.size >= this.#limits().maxAgentProcesses) return undefined;
    const slot: Slot = { placement, place, revision, starting: this.#launcher.start(placement), leases: 0 };
    const life = slot.starting.then((started) => (slot.process = started).ended);
    void Promise.allSettled([life]).then(() => {
      clearTimeout(slot.idleTimer);
      this.#slots.delete(slot);
      this.#vacancy.fire();
    });
    return slot;
  }

  /** False if every process is in use. */
  #makeRoom(): boolean {
    const idle = [...this.#slots].filter(({ leases }) => leases === 0);
    const leaving = idle.find(({ revision }) => revision === undefined) ?? idle[0];
    if (leaving) this.#retire(leaving);
    return leaving !== undefined;
  }

  async #lease(slot: Slot): Promise<Lease> {
    slot.leases += 1;
    clearTimeout(slot.idleTimer);
    this.#slots.delete(slot);
    this.#slots.add(slot);
    return { process: await slot.starting, [Symbol.dispose]: () => this.#release(slot) };
  }

  #release(slot: Slot): void {
    slot.leases -= 1;
    if (slot.leases > 0) return;
    if (slot.revision === undefined) void this.#stop(slot);
    else {
      slot.idleTimer = setTimeout(() => this.#retire(slot), this.#limits().agentIdleSeconds * 1000).unref();
    }
    this.#vacancy.fire();
  }

  #retire(slot: Slot): void {
    slot.revision = undefined;
    if (slot.leases === 0) void this.#stop(slot);
  }

  async #stop(slot: Slot): Promise<void> {
    const [started] = await Promise.allSettled([slot.starting]);
    if (started.status === 'fulfilled') await started.value[Symbol.asyncDispose]();
  }
}

function isCurrent(slot: Slot, revision: string, { outfit, sessionId }: Placement): boolean {
  // A session's own process may be running its command in the background, which a new note must not end.
  const isFitting =
    slot.placement.outfit.revision === outfit.revision || (sessionId !== undefined && slot.leases > 0);
  return isFitting && slot.revision === revision && slot.process?.isUsable !== false;
}
