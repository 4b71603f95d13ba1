import type { SessionUpdate, StopReason } from '@agentclientprotocol/sdk';
import type { ModelTrouble, PermissionRequest } from '../../agents/descriptor.ts';
import type { Model } from '../../shared/domain/model.ts';
import type {
  ApprovalRequest,
  Decision,
  ToolKind,
  TurnEvent,
  TurnOutcome,
} from '../../shared/domain/session-event.ts';
import { Problem } from '../../shared/problems/problem.ts';
import { settlesWithin, untilAborted } from '../host/waiting.ts';
import type { AgentProcess, SessionListener } from './agent-process.ts';
import { explainFailure, judgeTrouble } from './model-failures.ts';
import { MAX_REPEATS, RepetitionWatch } from './repetition.ts';
import { Translator } from './translator.ts';

const CANCEL_INTERVAL_MS = 500;
const CANCEL_ATTEMPTS = 20;
const DEFAULT_EFFORT = 'default';

export interface Prompt {
  agentSessionId: string;
  root: string;
  text: string;
  model: Model;
  effort: string | null;
  mode?: string;
}

export interface Audience {
  emit(event: TurnEvent): void;
  /** `callKind` is that of the tool call behind the request. Resolves to undefined once `signal` aborts. */
  ask(request: ApprovalRequest, callKind: ToolKind, signal: AbortSignal): Promise<Decision | undefined>;
}

/** One prompt and all that the agent does about it. */
export class Exchange implements SessionListener {
  readonly #process: AgentProcess;
  readonly #prompt: Prompt;
  readonly #audience: Audience;
  readonly #translator: Translator;
  readonly #repetition = new RepetitionWatch();
  readonly #ending = new AbortController();
  #failure: Problem | undefined;
  #hasActed = false;
  #wasDenied = false;

  constructor(agentProcess: AgentProcess, prompt: Prompt, audience: Audience) {
    this.#process = agentProcess;
    this.#prompt = prompt;
    this.#audience = audience;
    this.#translator = new Translator(agentProcess.agent, prompt.root);
  }

  /** Throws the cause of a failure. The agent's own stop reason is not enough: it says `end_turn` after a cancel too. */
  async run(stop: AbortSignal): Promise<Exclude<TurnOutcome, 'failed'>> {
    const { agentSessionId, text } = this.#prompt;
    await this.#configure();
    if (stop.aborted) return 'stopped';

    using _listening = this.#process.listen(agentSessionId, this);
    const reply = this.#process.prompt(agentSessionId, text);
    const interrupted = AbortSignal.any([stop, this.#ending.signal]);
    try {
      return this.#conclude(await untilAborted(reply, interrupted));
    } catch (error) {
      if (!interrupted.aborted) throw await this.#explain(error);
      await this.#cancel(reply);
      if (this.#failure) throw this.#failure;
      return 'stopped';
    } finally {
      this.#ending.abort();
    }
  }

  onUpdate(update: SessionUpdate): void {
    const event = this.#translator.translate(update);
    // Between giving up and the cancel, the agent may already have begun another attempt.
    if (!event || (this.#failure && event.type === 'text')) return;
    if (event.type === 'tool' || (event.type === 'text' && event.channel === 'answer')) this.#hasActed = true;
    if (event.type === 'text') this.#wasDenied = false;
    this.#audience.emit(event);

    const call = event.type === 'tool' ? this.#translator.call(event.call.id) : undefined;
    if (call && this.#repetition.isStuck(call, performance.now())) {
      this.#giveUp(new Problem('agentRepeating', { count: MAX_REPEATS }));
    }
  }

  async onPermission(permission: PermissionRequest): Promise<Decision | undefined> {
    if (this.#ending.signal.aborted) return undefined;
    const [request, update] = this.#translator.translatePermission(permission);
    if (update) this.#audience.emit(update);
    const callKind = this.#translator.call(request.callId)?.kind ?? request.kind;
    const decision = await this.#audience.ask(request, callKind, this.#ending.signal);
    if (decision === 'deny') this.#wasDenied = true;
    return decision;
  }

  onTrouble(trouble: ModelTrouble): void {
    const { giveUp, problem } = judgeTrouble(this.#prompt.model.providerName, trouble);
    if (giveUp) this.#giveUp(problem);
    else this.#audience.emit({ type: 'notice', problem: problem.report });
  }

  /** Every turn sets all three, since a resumed session forgets some. The model comes first: it decides the efforts. */
  async #configure(): Promise<void> {
    const { agentSessionId, model, effort, mode = this.#process.agent.modes[0] } = this.#prompt;
    if (!(await this.#process.choose(agentSessionId, 'model', model.id))) {
      throw new Problem('modelUnknown', { model: model.id });
    }
    const tookEffort = await this.#process.choose(agentSessionId, 'thought_level', effort ?? DEFAULT_EFFORT);
    if (effort && !tookEffort) {
      throw new Problem('effortUnknown', { model: model.id, effort, known: DEFAULT_EFFORT });
    }
    if (!(await this.#process.choose(agentSessionId, 'mode', mode))) {
      throw new Problem('agentFailed', {
        agent: this.#process.agent.name,
        detail: `it has no mode "${mode}"`,
      });
    }
  }

  #conclude(reason: StopReason): Exclude<TurnOutcome, 'failed'> {
    if (reason === 'cancelled') return 'stopped';
    if (reason === 'refusal') throw new Problem('modelDeclined');
    if (reason !== 'end_turn') throw new Problem('modelOutputLimit');
    if (this.#wasDenied) return 'declined';
    if (!this.#hasActed) throw new Problem('modelSilent');
    return 'done';
  }

  async #explain(error: unknown): Promise<unknown> {
    if (!(error instanceof Problem) || error.code !== 'agentFailed') return error;
    const failure = await this.#process.lastFailure(this.#prompt.agentSessionId);
    return failure ? explainFailure(this.#prompt.model.providerName, failure) : error;
  }

  #giveUp(problem: Problem): void {
    this.#failure ??= problem;
    this.#ending.abort();
  }

  /** A cancel that arrives before the agent has begun is lost, so it is repeated. One that is ignored ends the process. */
  async #cancel(reply: Promise<unknown>): Promise<void> {
    this.#ending.abort();
    const cancels: Promise<void>[] = [];
    for (let attempt = 0; attempt < CANCEL_ATTEMPTS; attempt += 1) {
      cancels.push(this.#process.cancel(this.#prompt.agentSessionId));
      if (!(await settlesWithin(reply, CANCEL_INTERVAL_MS))) continue;
      // One that is still under way could stop the next turn.
      if (await settlesWithin(Promise.all(cancels), CANCEL_ATTEMPTS * CANCEL_INTERVAL_MS)) return;
      break;
    }
    await this.#process[Symbol.asyncDispose]();
  }
}
