import { rmSync } from 'node:fs';
import path from 'node:path';
import { z } from 'zod';
import { PLAN_MODE } from '../../shared/domain/agent.ts';
import { newId } from '../../shared/domain/common.ts';
import { MAX_QUEUED_MESSAGES, type Message, QueuedMessage } from '../../shared/domain/message.ts';
import { Problem, reportOf } from '../../shared/problems/problem.ts';
import type { ChangeFeed } from '../host/change-feed.ts';
import type { Logger } from '../host/logger.ts';
import { type DocumentFormat, readDocument, writeDocument } from '../store/document.ts';
import type { EndedTurn, TurnService } from './turn-service.ts';

const FORMAT: DocumentFormat<{ messages: QueuedMessage[] }> = {
  version: 1,
  schema: z.object({ messages: z.array(QueuedMessage) }),
};

interface Dependencies {
  stateDir: string;
  turns: TurnService;
  changes: ChangeFeed;
  logger: Logger;
}

interface Reference {
  sessionId: string;
  turnId: string;
}

/** Messages that wait for a turn to end. They are kept in the state folder, so that no project can bring any along. */
export class MessageQueue {
  readonly #dependencies: Dependencies;
  /** The queues that this host has changed. What an earlier host left is held. */
  readonly #queues = new Map<string, QueuedMessage[]>();
  /** For each session, the message that is on its way, and past changing. */
  readonly #leaving = new Map<string, string>();

  constructor(dependencies: Dependencies) {
    this.#dependencies = dependencies;
    dependencies.turns.onEnded((turn) => this.#turnEnded(turn));
  }

  list(sessionId: string): QueuedMessage[] {
    return (
      this.#queues.get(sessionId) ?? readDocument(this.#fileOf(sessionId), FORMAT)?.messages.map(held) ?? []
    );
  }

  /** How many will be sent with nobody's help. */
  waitingCount(sessionId: string): number {
    const due = this.#queues.get(sessionId)?.filter(({ state }) => state !== 'held') ?? [];
    const edited = due.findIndex(({ state }) => state === 'editing');
    return edited < 0 ? due.length : edited;
  }

  /** Sends the message at once if nothing is ahead of it. */
  async add({
    sessionId,
    turnId = newId('trn'),
    ...message
  }: Message & Pick<QueuedMessage, 'from'> & { sessionId: string; turnId?: string }): Promise<{
    turnId: string;
    queued: boolean;
  }> {
    const { turns } = this.#dependencies;
    const isQueued = (): boolean => this.list(sessionId).some((queued) => queued.turnId === turnId);
    if (isQueued()) return { turnId, queued: true };
    try {
      await turns.send({ ...message, sessionId, turnId }, () => this.waitingCount(sessionId) > 0);
      return { turnId, queued: false };
    } catch (error) {
      if (reportOf(error).code !== 'sessionBusy') throw error;
    }
    if (isQueued()) return { turnId, queued: true };
    const ahead = this.list(sessionId);
    if (ahead.length >= MAX_QUEUED_MESSAGES) throw new Problem('queueFull', { limit: MAX_QUEUED_MESSAGES });
    this.#save(sessionId, [...ahead, { ...message, turnId, state: 'waiting', problem: null }]);
    this.#advanceSoon(sessionId);
    return { turnId, queued: true };
  }

  edit({ text, editing, ...reference }: Reference & { text?: string; editing: boolean }): void {
    const message = this.#get(reference);
    const released = editing ? 'editing' : 'waiting';
    const state = message.state === 'held' ? 'held' : released;
    const edited = { ...message, text: text ?? message.text, state } as const;
    const { sessionId } = reference;
    this.#save(
      sessionId,
      this.list(sessionId).map((each) => (each.turnId === edited.turnId ? edited : each)),
    );
    this.#advanceSoon(sessionId);
  }

  remove(reference: Reference): void {
    this.#get(reference);
    this.#save(reference.sessionId, this.#others(reference));
    this.#advanceSoon(reference.sessionId);
  }

  discard(sessionId: string): void {
    this.#save(sessionId, []);
  }

  async sendNow(reference: Reference): Promise<void> {
    const { sessionId } = reference;
    this.#get(reference);
    await this.#dependencies.turns.stop(sessionId);
    const inOrder = [this.#get(reference), ...this.#others(reference)];
    this.#save(
      sessionId,
      inOrder.map((message) => ({ ...message, state: 'waiting', problem: null })),
    );
    await this.#advance(sessionId);
  }

  #turnEnded({ sessionId, outcome, planning }: EndedTurn): void {
    const messages = this.#queues.get(sessionId);
    if (!messages) return;
    // What was typed before a plan was read does not confirm it.
    const wouldAct = messages.some(({ mode, shell }) => !shell && mode !== PLAN_MODE);
    if (outcome === 'done' && !(planning && wouldAct)) this.#advanceSoon(sessionId);
    else this.#show(sessionId, messages.map(held));
  }

  #advanceSoon(sessionId: string): void {
    this.#advance(sessionId).catch((error: unknown) =>
      this.#dependencies.logger.error({ err: error }, 'a queue could not be saved'),
    );
  }

  async #advance(sessionId: string): Promise<void> {
    const { turns } = this.#dependencies;
    const next = this.list(sessionId).find(({ state }) => state !== 'held');
    if (next?.state !== 'waiting' || turns.isWorking(sessionId) || this.#leaving.has(sessionId)) return;
    const { turnId } = next;
    this.#leaving.set(sessionId, turnId);
    try {
      await turns.send({ ...next, sessionId });
      this.#save(sessionId, this.#others({ sessionId, turnId }));
    } catch (error) {
      const problem = reportOf(error);
      // Another message got in first, and this one follows it.
      if (problem.code === 'sessionBusy') return;
      const blamed = this.list(sessionId).map((each) =>
        each.turnId === turnId ? { ...each, problem } : each,
      );
      this.#show(sessionId, blamed.map(held));
    } finally {
      this.#leaving.delete(sessionId);
    }
    // No turn has begun if it had been sent before, and a crash or a full disk kept it in the queue.
    this.#advanceSoon(sessionId);
  }

  #get({ sessionId, turnId }: Reference): QueuedMessage {
    const message = this.list(sessionId).find((queued) => queued.turnId === turnId);
    if (!message || this.#leaving.get(sessionId) === turnId) throw new Problem('queuedGone', { id: turnId });
    return message;
  }

  #others({ sessionId, turnId }: Reference): QueuedMessage[] {
    return this.list(sessionId).filter((queued) => queued.turnId !== turnId);
  }

  #save(sessionId: string, messages: QueuedMessage[]): void {
    if (messages.length > 0) writeDocument(this.#fileOf(sessionId), FORMAT, { messages });
    else rmSync(this.#fileOf(sessionId), { force: true });
    this.#show(sessionId, messages);
  }

  #show(sessionId: string, messages: QueuedMessage[]): void {
    if (messages.length > 0) this.#queues.set(sessionId, messages);
    else this.#queues.delete(sessionId);
    this.#dependencies.changes.announce('sessions');
  }

  #fileOf(sessionId: string): string {
    return path.join(this.#dependencies.stateDir, 'queues', `${sessionId}.json`);
  }
}

function held(message: QueuedMessage): QueuedMessage {
  return { ...message, state: 'held' };
}
