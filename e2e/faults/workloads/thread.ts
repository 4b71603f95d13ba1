import { expect } from 'vitest';
import { newId } from '../../../shared/domain/common.ts';
import type { SessionEvent } from '../../../shared/domain/session-event.ts';
import type { Rig } from '../rig.ts';
import { setback } from '../worker.ts';

interface Message {
  turnId: string;
  text: string;
}

/** A client of one session. It sends again what got no answer, and follows events from where it had got to. */
export class Thread {
  readonly heard: SessionEvent[] = [];
  readonly #rig: Rig;
  readonly #name: string;
  readonly #sessionId: string;
  readonly #acknowledged: (Message & { queued: boolean })[] = [];
  readonly #unended = new Set<string>();
  #unanswered: Message | undefined;

  private constructor(rig: Rig, name: string, sessionId: string) {
    this.#rig = rig;
    this.#name = name;
    this.#sessionId = sessionId;
  }

  static async open(rig: Rig, name: string, agent = 'puppet'): Promise<Thread> {
    const { id } = await rig.host.api.sessions.create({ projectId: rig.projectId, agent });
    return new Thread(rig, name, id);
  }

  get queuedCount(): number {
    return this.#acknowledged.filter(({ queued }) => queued).length;
  }

  async send(text: string, options = {}): Promise<void> {
    const api = await this.#rig.api();
    const message = (this.#unanswered ??= { turnId: newId('trn'), text });
    const sending = api.sessions.send({ sessionId: this.#sessionId, ...message, ...options, queue: true });
    this.#rig.moments.emit(this.#name);
    const { queued } = await sending;
    this.#unanswered = undefined;
    this.#acknowledged.push({ ...message, queued });
    this.#unended.add(message.turnId);
  }

  /** Sees every acknowledged message to the end of its turn, and throws if one failed. */
  async settle(): Promise<void> {
    await this.#rig.until(`an empty queue in ${this.#name}`, () => this.#releaseHeld());
    const api = await this.#rig.api();
    const after = this.heard.at(-1)?.seq ?? 0;
    const ends = () =>
      this.heard.filter((event) => event.type === 'turn_ended').filter(({ turn }) => this.#unended.has(turn));
    for await (const events of await api.sessions.events({ sessionId: this.#sessionId, after })) {
      this.heard.push(...events);
      if (ends().length >= this.#unended.size) break;
    }
    const problem = ends().find((end) => end.problem)?.problem;
    this.#unended.clear();
    if (problem) throw setback(problem);
  }

  /** Returns how many messages were acknowledged. */
  async account(): Promise<number> {
    const { api } = this.#rig.host;
    const events = await api.sessions.history({ sessionId: this.#sessionId });
    const started = events.filter((event) => event.type === 'turn_started');
    const turns = started.map(({ turn }) => turn);
    expect(new Set(turns).size, 'no message is there twice').toBe(turns.length);
    const kept = new Map(started.map(({ turn, text }) => [turn, text]));
    for (const { turnId, text } of await api.queue.list({ sessionId: this.#sessionId })) {
      kept.set(turnId, text);
    }
    expect(this.#acknowledged.filter(({ turnId, text }) => kept.get(turnId) !== text)).toEqual([]);
    const ended = events.filter(({ type }) => type === 'turn_ended').map(({ turn }) => turn);
    expect(ended, 'every turn has an end').toEqual(turns);
    // A turn's end that a full disk refused is told to clients first, and a later host words it anew.
    const gist = (event: SessionEvent) => (event.type === 'turn_ended' ? [event.seq, event.turn] : event);
    expect(events.slice(0, this.heard.length).map(gist)).toEqual(this.heard.map(gist));
    return this.#acknowledged.length;
  }

  /** A failure holds the queue until a person sends its next message. True once it is empty. */
  async #releaseHeld(): Promise<boolean> {
    const [api, sessionId] = [await this.#rig.api(), this.#sessionId];
    const waiting = await api.queue.list({ sessionId });
    if (waiting.length === 0) return true;
    const isHeld = waiting.every(({ state }) => state === 'held');
    if (!isHeld || (await api.sessions.get({ sessionId })).state !== 'idle') return false;
    await api.queue.sendNow({ sessionId, turnId: waiting[0].turnId });
    const problem = (await api.queue.list({ sessionId }))[0]?.problem;
    if (problem) throw setback(problem);
    return false;
  }
}
