import { newId } from '../../shared/domain/common.ts';
import type { Model } from '../../shared/domain/model.ts';
import type { Actor } from '../../shared/domain/run.ts';
import type {
  ApprovalRequest,
  Decision,
  ToolKind,
  TurnEvent,
  TurnOutcome,
} from '../../shared/domain/session-event.ts';
import { Problem, type ProblemReport, reportOf } from '../../shared/problems/problem.ts';
import type { AgentPool } from '../acp/agent-pool.ts';
import { type Audience, Exchange } from '../acp/exchange.ts';
import type { Placement } from '../acp/launcher.ts';
import type { Logger } from '../host/logger.ts';
import { untilAborted } from '../host/waiting.ts';
import type { ProviderView } from '../models/provider-view.ts';
import { type Mask, maskOf } from '../models/secret-mask.ts';
import type { Environment } from '../platform/environment.ts';
import type { AgentRecorder } from '../runs/agent-recorder.ts';
import type { ApprovalQueue } from './approval-queue.ts';
import { EventBatcher } from './event-batcher.ts';
import { withRecap } from './recap.ts';
import type { SessionRecord } from './session-record.ts';
import type { SessionStore } from './session-store.ts';
import type { ToolCaller } from './tool-caller.ts';
import type { TranscriptFile } from './transcript-file.ts';
import { runRecordedEvent, TurnRecording } from './turn-recording.ts';

// Fetching from the web, and the tools of connectors, still wait for a person.
const UNATTENDED_KINDS: readonly ToolKind[] = ['execute', 'edit', 'delete', 'move', 'read', 'search'];

export interface TurnServices {
  agents: AgentPool;
  approvals: ApprovalQueue;
  store: SessionStore;
  recorder: AgentRecorder;
  logger: Logger;
}

export interface TurnRequest {
  id: string;
  text: string;
  session: SessionRecord;
  placement: Placement;
  transcript: TranscriptFile;
  model: Model;
  mode: string | undefined;
  unattended: boolean;
  providers: ProviderView;
  environment: Environment;
}

/** A turn from the moment its message is on disk until its outcome is. It needs no client. */
export class RunningTurn implements Audience {
  readonly request: TurnRequest;
  readonly recording: TurnRecording;
  agentSessionId: string | undefined;
  readonly #services: TurnServices;
  readonly #stop = new AbortController();
  readonly #ended = new AbortController();
  readonly #actor: Actor;
  readonly #withheld: string[];
  /** The titles of the tool calls that are under way, by id. */
  readonly #openCalls = new Map<string, string>();
  readonly #mask: Mask;
  readonly #batcher = new EventBatcher((event) => this.#append(event));
  /** Set when the turn is stopped for a reason other than a person's wish. */
  #failure: unknown;

  constructor(services: TurnServices, request: TurnRequest) {
    const { id, session, placement, model, providers, environment, unattended } = request;
    this.request = request;
    this.#services = services;
    this.#mask = maskOf(providers.secrets());
    this.#actor = { session: session.id, turn: id, agent: session.agent, model: model.id };
    this.#withheld = unattended ? providers.keyVariables() : [];
    this.recording = new TurnRecording({
      recorder: services.recorder,
      root: placement.root,
      actor: this.#actor,
      environment,
      withheld: this.#withheld,
      mask: this.#mask,
      emit: (event) => this.emit(event),
    });
  }

  /** Never throws: every way to end is an outcome. */
  async run(): Promise<{ outcome: TurnOutcome; problem: ProblemReport | null }> {
    if (this.request.unattended) this.emit({ type: 'notice', problem: new Problem('noSandbox').report });
    const outcome = await this.#converse().catch((error: unknown) => {
      if (!this.#stop.signal.aborted) this.#failure = error;
      return 'stopped' as const;
    });
    this.#ended.abort();
    await this.recording.close();
    this.#batcher.flush();
    if (this.#failure === undefined) return { outcome, problem: null };
    if (!(this.#failure instanceof Problem)) {
      this.#services.logger.error({ err: this.#failure }, 'a turn failed');
    }
    return { outcome: 'failed', problem: this.#mask(reportOf(this.#failure)) };
  }

  stop(failure?: unknown): void {
    this.#failure ??= failure;
    this.#stop.abort();
  }

  emit(event: TurnEvent): void {
    if (event.type === 'tool') {
      const { id, title, status, output } = event.call;
      if (output) this.recording.commandPrinted(id, output);
      if (title) this.#openCalls.set(id, title);
      if (status && status !== 'pending' && status !== 'running') this.#openCalls.delete(id);
    }
    this.#batcher.add(event);
  }

  /** The id of a call to one of our tools. Agents put a prefix of their own before its name. */
  openCallTo(tool: string): string | undefined {
    return this.#openCalls.entries().find(([, title]) => title.endsWith(tool))?.[0];
  }

  asCallerOf(tool: string): ToolCaller {
    const signal = AbortSignal.any([this.#stop.signal, this.#ended.signal]);
    const callId = (): string => this.openCallTo(tool) ?? '';
    return {
      actor: this.#actor,
      withheld: this.#withheld,
      signal,
      approves: async ({ command, needsPerson }) => {
        const request: ApprovalRequest = {
          id: newId('ask'),
          callId: callId(),
          kind: 'execute',
          title: command,
          command,
          decisions: ['once', 'deny'],
          fromSubagent: false,
        };
        return (await this.ask(request, needsPerson ? 'other' : 'execute', signal)) === 'once';
      },
      showRun: (run) => {
        if (!signal.aborted) this.emit(runRecordedEvent(run, callId()));
      },
    };
  }

  async ask(
    request: ApprovalRequest,
    callKind: ToolKind,
    signal: AbortSignal,
  ): Promise<Decision | undefined> {
    const { id } = request;
    this.emit({ type: 'approval_requested', request });
    if (this.request.unattended && UNATTENDED_KINDS.includes(callKind)) {
      this.emit({ type: 'approval_settled', id, outcome: 'unattended' });
      return 'once';
    }
    const approval = { ...this.#mask(request), sessionId: this.request.session.id };
    const decision = await this.#services.approvals.wait(approval, signal);
    this.emit({
      type: 'approval_settled',
      id,
      outcome: decision ?? (this.#stop.signal.aborted ? 'cancelled' : 'expired'),
    });
    return decision;
  }

  async #converse(): Promise<TurnOutcome> {
    const { agents, store } = this.#services;
    const { session, placement, transcript, model, mode } = this.request;
    const { signal } = this.#stop;
    using lease = await agents.acquire(placement, signal, (limit) =>
      this.emit({ type: 'notice', problem: new Problem('agentsBusy', { limit }).report }),
    );

    const attaching = untilAborted(lease.process.attach(session.id, session.agentSessionId), signal);
    const agentSessionId = await attaching.catch((error: unknown) => {
      // The person is told, and chooses: sending again starts afresh from a recap.
      if (error instanceof Problem && error.code === 'agentForgot') {
        store.update(session.id, { agentSessionId: null });
      }
      throw error;
    });
    this.agentSessionId = agentSessionId;
    const isNew = agentSessionId !== session.agentSessionId;
    if (isNew) store.update(session.id, { agentSessionId });

    const text = isNew ? withRecap(transcript.events, this.request.text) : this.request.text;
    const effort = session.effort && model.efforts.includes(session.effort) ? session.effort : null;
    const prompt = { agentSessionId, root: placement.root, text, model, effort, mode };
    return await new Exchange(lease.process, prompt, this).run(signal);
  }

  /** An agent must not go on working where its conversation cannot be kept. */
  #append(event: TurnEvent): void {
    try {
      this.request.transcript.append(this.request.id, this.#mask(event));
    } catch (error) {
      this.stop(error);
    }
  }
}
