import * as acp from '@agentclientprotocol/sdk';
import type {
  AgentDescriptor,
  Launch,
  ModelFailure,
  ModelTrouble,
  PermissionRequest,
} from '../../agents/descriptor.ts';
import type { Decision } from '../../shared/domain/session-event.ts';
import { messageOf, Problem } from '../../shared/problems/problem.ts';
import { VERSION } from '../../shared/version.ts';
import type { Logger } from '../host/logger.ts';
import { settlesWithin } from '../host/waiting.ts';
import { AgentChild } from './child.ts';
import { answerPermission, describePermission } from './permissions.ts';

const READY_TIMEOUT_SECONDS = 90;

/** Hears one session of the agent for the length of a turn. */
export interface SessionListener {
  onUpdate(update: acp.SessionUpdate): void;
  /** Undefined withdraws the request. */
  onPermission(request: PermissionRequest): Promise<Decision | undefined>;
  onTrouble(trouble: ModelTrouble): void;
}

interface Setup {
  agent: AgentDescriptor;
  root: string;
  launch: Launch;
  mcpServers: acp.McpServer[];
  logger: Logger;
}

/** A running agent, and our ACP connection to it. */
export class AgentProcess implements AsyncDisposable {
  readonly agent: AgentDescriptor;
  /** Resolves once the process is gone, to what a turn that needed it should report. */
  readonly ended: Promise<Problem>;
  readonly #setup: Setup;
  readonly #child: AgentChild;
  readonly #connection: acp.ClientConnection;
  readonly #lifetime = new AbortController();
  readonly #listeners = new Map<string, SessionListener>();
  /** The agent's session for each of ours. */
  readonly #attached = new Map<string, Promise<string>>();
  readonly #options = new Map<string, acp.SessionConfigOption[]>();
  #initialized: Promise<void> | undefined;

  constructor(setup: Setup) {
    const { agent, launch, root, logger } = setup;
    this.agent = agent;
    this.#setup = setup;
    this.#child = new AgentChild(launch, root);
    logger.info({ agent: agent.id, agentPid: this.#child.pid, root }, 'agent started');
    this.#connection = acp
      .client({ name: 'benchtop' })
      .onNotification('session/update', ({ params }) =>
        this.#listeners.get(params.sessionId)?.onUpdate(params.update),
      )
      .onRequest('session/request_permission', async ({ params }) =>
        answerPermission(
          params,
          await this.#listeners.get(params.sessionId)?.onPermission(describePermission(agent, params)),
        ),
      )
      .connect(acp.ndJsonStream(this.#child.input, this.#child.output));
    void this.#connection.closed.then(() => this[Symbol.asyncDispose]());
    this.ended = this.#child.exited.then((detail) => {
      logger.info({ agent: agent.id, agentPid: this.#child.pid }, 'agent ended');
      this.#lifetime.abort();
      this.#connection.close();
      return new Problem('agentCrashed', { agent: agent.name, detail });
    });
  }

  get isUsable(): boolean {
    return !this.#lifetime.signal.aborted && !this.#connection.signal.aborted;
  }

  /** Resumes the agent's session, or starts one, and returns its id. Resuming replays nothing. */
  attach(sessionId: string, agentSessionId: string | null): Promise<string> {
    const attached = this.#attached.get(sessionId) ?? this.#inTime(this.#openSession(agentSessionId));
    this.#attached.set(sessionId, attached);
    attached.catch(() => this.#attached.delete(sessionId));
    return attached;
  }

  listen(agentSessionId: string, listener: SessionListener): Disposable {
    this.#listeners.set(agentSessionId, listener);
    return { [Symbol.dispose]: () => void this.#listeners.delete(agentSessionId) };
  }

  /** Sets one of the options that the agent advertises. False if it does not offer that value. */
  async choose(
    sessionId: string,
    category: 'model' | 'thought_level' | 'mode',
    value: string,
  ): Promise<boolean> {
    const option = this.#options.get(sessionId)?.find((candidate) => candidate.category === category);
    if (option?.type !== 'select') return false;
    const choices = option.options.flatMap((choice) => ('group' in choice ? choice.options : [choice]));
    if (!choices.some((choice) => choice.value === value)) return false;
    if (option.currentValue === value) return true;
    const reply = await this.#call(
      this.#connection.agent.request('session/set_config_option', { sessionId, configId: option.id, value }),
    );
    this.#options.set(sessionId, reply.configOptions);
    return true;
  }

  async prompt(sessionId: string, text: string): Promise<acp.StopReason> {
    const reply = this.#connection.agent.request('session/prompt', {
      sessionId,
      prompt: [{ type: 'text', text }],
    });
    return (await this.#call(reply)).stopReason;
  }

  async cancel(sessionId: string): Promise<void> {
    const { sideChannel } = this.#setup.launch;
    const cancelling =
      sideChannel?.cancel(sessionId) ?? this.#connection.agent.notify('session/cancel', { sessionId });
    await cancelling.catch(this.#logging('cancelling failed'));
  }

  async lastFailure(sessionId: string): Promise<ModelFailure | undefined> {
    return this.#setup.launch.sideChannel
      ?.lastFailure(sessionId)
      .catch(this.#logging('the cause of a failure is unknown'));
  }

  async [Symbol.asyncDispose](): Promise<void> {
    this.#lifetime.abort();
    await this.#child[Symbol.asyncDispose]();
  }

  async #initialize(): Promise<void> {
    await this.#call(
      this.#connection.agent.request('initialize', {
        protocolVersion: acp.PROTOCOL_VERSION,
        clientInfo: { name: 'benchtop', version: VERSION },
        clientCapabilities: {},
      }),
    );
    await this.#setup.launch.sideChannel?.open(
      {
        onPermission: async (sessionId, request) => this.#listeners.get(sessionId)?.onPermission(request),
        onTrouble: (sessionId, trouble) => this.#listeners.get(sessionId)?.onTrouble(trouble),
      },
      (error) => this.#abandon(error),
      this.#lifetime.signal,
    );
  }

  async #openSession(sessionId: string | null): Promise<string> {
    await (this.#initialized ??= this.#initialize().catch(async (error: unknown) => {
      this.#abandon(error);
      throw error instanceof Problem ? error : await this.ended;
    }));
    const { agent } = this.#connection;
    const place = { cwd: this.#setup.root, mcpServers: this.#setup.mcpServers };
    const opening: Promise<acp.NewSessionResponse> =
      sessionId === null
        ? agent.request('session/new', place)
        : agent.request('session/resume', { ...place, sessionId }).then((reply) => ({ ...reply, sessionId }));
    const session = await this.#call(opening, sessionId === null ? 'agentFailed' : 'agentForgot');
    this.#options.set(session.sessionId, session.configOptions ?? []);
    return session.sessionId;
  }

  async #inTime<Value>(work: Promise<Value>): Promise<Value> {
    if (await settlesWithin(work, READY_TIMEOUT_SECONDS * 1000)) return work;
    await this[Symbol.asyncDispose]();
    throw new Problem('agentUnresponsive', { agent: this.agent.name, seconds: READY_TIMEOUT_SECONDS });
  }

  /** Tells the agent's refusal of a request from its death during one. */
  async #call<Reply>(
    reply: Promise<Reply>,
    refusal: 'agentFailed' | 'agentForgot' = 'agentFailed',
  ): Promise<Reply> {
    try {
      return await reply;
    } catch (error) {
      if (!this.isUsable) throw await this.ended;
      const detail = messageOf(error).replace(/^Internal error: /, '');
      const agent = this.agent.name;
      throw refusal === 'agentForgot'
        ? new Problem(refusal, { agent })
        : new Problem(refusal, { agent, detail });
    }
  }

  /** A process that can no longer be heard in full would hang its turns, so it is replaced. */
  #abandon(error: unknown): void {
    if (!this.isUsable) return;
    this.#setup.logger.warn({ err: error, agent: this.agent.id }, 'lost contact with an agent');
    void this[Symbol.asyncDispose]();
  }

  #logging(message: string): (error: unknown) => undefined {
    return (error) => {
      this.#setup.logger.warn({ err: error, agent: this.agent.id }, message);
    };
  }
}
