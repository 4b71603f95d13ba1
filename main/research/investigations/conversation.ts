import { addAbortListener } from 'node:events';
import { newId } from '../../../shared/domain/common.ts';
import { MAX_TITLE_LENGTH } from '../../../shared/domain/session.ts';
import type { Usage } from '../../../shared/domain/session-event.ts';
import { answerOf } from '../../../shared/domain/transcript.ts';
import { Problem, type ProblemReport } from '../../../shared/problems/problem.ts';
import { placeInProject } from '../../files/places.ts';
import { readSettings } from '../../settings/settings-store.ts';
import { exhaustedBudget } from './budgets.ts';
import { type Dossier, withRemarks } from './dossier.ts';

/** Past this share of its context, a model is better off starting again from the digest. */
const FULL_CONTEXT = 0.6;
/** The agent has gone astray, but nothing is wrong that a fresh context would not mend. */
const STUMBLES = new Set(['agentRepeating', 'modelOutputLimit', 'modelSilent']);
/** The notices that say why something that the agent tried did not happen. */
const TOLD = new Set([
  'commandOutOfTime',
  'commandOutOfMemory',
  'nobodyToAsk',
  'sandboxMissed',
  'commandNotRecorded',
]);

export interface Reply {
  answer: string;
  notices: ProblemReport[];
}

interface Terms {
  seconds?: number;
  hasNoTools?: boolean;
}

/** One context of the model: a session in which the host speaks, and whose cost it counts. */
export class Conversation implements Disposable {
  /** Its context is nearly full, or the agent has lost its way in it. */
  isWorn = false;
  readonly #dossier: Dossier;
  readonly #sessionId: string;
  readonly #signal: AbortSignal;
  #cost = 0;

  private constructor(dossier: Dossier, sessionId: string, signal: AbortSignal) {
    this.#dossier = dossier;
    this.#sessionId = sessionId;
    this.#signal = signal;
  }

  static async open(dossier: Dossier, subject: string, signal: AbortSignal): Promise<Conversation> {
    const { services, projectId, investigationId } = dossier;
    const { agent, account, model, effort, title } = dossier.read();
    const named = `${subject}: ${title}`.slice(0, MAX_TITLE_LENGTH);
    const { id } = await services.sessions.create({ projectId, agent, account, model, effort, title: named });
    services.store.update(id, { investigation: investigationId, archived: true });
    return new Conversation(dossier, id, signal);
  }

  /** False too if a person has deleted it, or is using it. */
  get isUsable(): boolean {
    const { store, turns } = this.#dossier.services;
    return !this.isWorn && store.find(this.#sessionId) !== undefined && !turns.isWorking(this.#sessionId);
  }

  /** An agent that has a process for each session gives its memory back. */
  [Symbol.dispose](): void {
    const { agents, turns, logger } = this.#dossier.services;
    if (turns.isWorking(this.#sessionId)) return;
    agents
      .release(this.#sessionId)
      .catch((error: unknown) => logger.warn({ err: error }, 'an agent was not released'));
  }

  /** One turn. It throws if the investigation is stopped, or the agent or its model fails. */
  async say(text: string, terms: Terms = {}): Promise<Reply> {
    const { turns, stateDir } = this.#dossier.services;
    const seconds = Math.min(terms.seconds ?? Infinity, readSettings(stateDir).investigationIterationSeconds);
    const turnId = await this.#send(text, terms);
    const began = performance.now();
    const overdue = AbortSignal.timeout(Math.ceil(seconds * 1000));
    try {
      using _stopping = addAbortListener(AbortSignal.any([this.#signal, overdue]), () => this.#stop());
      await this.#follow(turnId);
    } catch (error) {
      await turns.stop(this.#sessionId);
      throw error;
    } finally {
      this.#account(performance.now() - began);
    }
    this.#signal.throwIfAborted();

    const turn = turns.transcript(this.#sessionId).turns.findLast(({ id }) => id === turnId);
    if (!turn) throw new Problem('turnUnknown');
    const notices = turn.items.flatMap((item) =>
      item.type === 'notice' && TOLD.has(item.problem.code) ? [item.problem] : [],
    );
    if (turn.problem && !STUMBLES.has(turn.problem.code)) throw Problem.from(turn.problem);
    if (turn.problem) {
      notices.push(turn.problem);
      this.isWorn = true;
    }
    if (turn.outcome === 'stopped' && overdue.aborted) {
      notices.push(new Problem('iterationOutOfTime', { seconds: Math.ceil(seconds) }).report);
    } else if (turn.outcome === 'stopped' && !this.isOutOfMoney) {
      throw new Problem('turnStopped');
    }
    // Some agents end their turn at a refusal, and what they said before it is no answer.
    return { answer: turn.outcome === 'declined' ? '' : answerOf(turn), notices };
  }

  get isOutOfMoney(): boolean {
    return exhaustedBudget(this.#dossier.services, this.#dossier.read()) !== undefined;
  }

  async #send(text: string, { hasNoTools = false }: Terms): Promise<string> {
    const { services, root } = this.#dossier;
    this.#signal.throwIfAborted();
    const place = { sessionId: this.#sessionId, turnId: newId('trn') };
    const { data, network } = this.#dossier.update((stored) => {
      const iteration = stored.iterations.at(-1);
      stored.currentTurn = place;
      if (iteration?.state === 'running') iteration.turns.push(place);
    });
    const settings = readSettings(services.stateDir);
    const restraints = {
      hasNoTools,
      data: data.map((path) => placeInProject(root, path)),
      seconds: settings.investigationCommandSeconds,
      megabytes: settings.investigationCommandMegabytes,
    };
    return await services.turns.send({ ...place, text, unattended: true, network, restraints });
  }

  async #follow(turnId: string): Promise<void> {
    const transcript = this.#dossier.services.turns.transcript(this.#sessionId);
    for await (const events of transcript.follow(transcript.startOf(turnId)?.seq ?? 0)) {
      for (const event of events) if (event.type === 'usage') this.#charge(event.usage);
      if (events.some(({ type, turn }) => type === 'turn_ended' && turn === turnId)) return;
    }
  }

  #charge({ cost, contextUsed, contextSize }: Usage): void {
    const { services } = this.#dossier;
    if (contextSize > 0 && contextUsed > contextSize * FULL_CONTEXT) this.isWorn = true;
    if (cost?.currency.toUpperCase() !== 'USD' || cost.amount === this.#cost) return;
    // It is the session's total, which an agent that was restarted counts from nothing again.
    const dollars = cost.amount > this.#cost ? cost.amount - this.#cost : cost.amount;
    this.#cost = cost.amount;
    const { provider } = this.#dossier.update(
      (stored) => void (stored.spent = (stored.spent ?? 0) + dollars),
    );
    services.investigations.docket.charge(provider, dollars);
    if (this.isOutOfMoney) this.#stop();
  }

  #account(workedMs: number): void {
    const hasEnded = !this.#signal.aborted;
    this.#dossier.update((stored) => {
      const { maxIterations: iterations, hours, spent } = stored;
      const others = stored.notes.filter(({ code }) => code !== 'costNotReported');
      const unpriced = spent === null ? [new Problem('costNotReported', { iterations, hours }).report] : [];
      if (hasEnded) stored.notes = withRemarks(others, ...unpriced);
      stored.workedMs += Math.round(workedMs);
      stored.currentTurn = null;
    });
  }

  #stop(): void {
    const { turns, logger } = this.#dossier.services;
    turns
      .stop(this.#sessionId)
      .catch((error: unknown) => logger.warn({ err: error }, 'a turn was not stopped'));
  }
}
