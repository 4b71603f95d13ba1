import type { AgentDescriptor } from '../../agents/descriptor.ts';
import { type Offer, PLAN_MODE, USUAL_MODE } from '../../shared/domain/agent.ts';
import type { Model } from '../../shared/domain/model.ts';
import { Problem } from '../../shared/problems/problem.ts';
import type { AgentPool, Lease } from '../acp/agent-pool.ts';
import type { AgentProcess } from '../acp/agent-process.ts';
import type { AgentSession, Selection } from '../acp/agent-session.ts';
import { type Launcher, type Placement, usesProviders } from '../acp/launcher.ts';
import type { AgentCatalogue } from '../agents/catalogue.ts';
import { type Outfit, outfitFor, scopeOf } from '../agents/outfit.ts';
import { findHandOff } from '../handoffs/hand-off-store.ts';
import type { Logger } from '../host/logger.ts';
import { untilAborted } from '../host/waiting.ts';
import type { ModelService } from '../models/model-service.ts';
import type { Environment } from '../platform/environment.ts';
import { isDiskFull } from '../platform/files.ts';
import { prepareProject } from '../projects/project-folder.ts';
import type { ProjectRegistry } from '../projects/project-registry.ts';
import { readSettings } from '../settings/settings-store.ts';
import type { Restraints } from '../turns/restraints.ts';
import type { SessionRecord } from './session-record.ts';
import type { SessionStore, StoredSession } from './session-store.ts';

interface Dependencies {
  stateDir: string;
  environment: Promise<Environment>;
  agents: AgentPool;
  launcher: Launcher;
  catalogue: AgentCatalogue;
  models: ModelService;
  projects: ProjectRegistry;
  store: SessionStore;
  logger: Logger;
}

/** How one turn differs from the session's usual ones. */
export interface Manner {
  mode?: string;
  unattended?: boolean;
  network?: boolean;
  restraints?: Restraints;
}

/** Who takes a turn, where, and with what settings. */
export interface Arrangement {
  session: SessionRecord;
  projectId: string;
  placement: Placement;
  selection: Selection;
  /** Who is named when the model fails. */
  provider: string;
  planning: boolean;
  unattended: boolean;
  network: boolean;
  restraints: Restraints | undefined;
}

/** Brings a session together with its agent. */
export class Connections {
  readonly #dependencies: Dependencies;

  constructor(dependencies: Dependencies) {
    this.#dependencies = dependencies;
  }

  /** Throws whatever can be known to fail before the agent is started. */
  async arrange({ projectId, record: session }: StoredSession, manner: Manner = {}): Promise<Arrangement> {
    const { stateDir, catalogue, models } = this.#dependencies;
    const { unattended = false, network = false, restraints } = manner;
    const agent = catalogue.named(session.agent);
    const wanted = manner.mode ?? session.mode ?? USUAL_MODE;
    const planning = wanted === PLAN_MODE;
    const placement = {
      ...(await this.placementOf({ projectId, record: session })),
      confined: agent.confinesItself && unattended ? { network, data: restraints?.data } : undefined,
    };
    if (findHandOff(stateDir, session.id)) throw new Problem('sessionInTerminal', { id: session.id });
    this.checkMode(session, wanted);

    const model = usesProviders(agent.id, session.account) ? await models.resolve(session.model) : undefined;
    const unasked = readSettings(stateDir).approval === 'full';
    const selection = {
      model: model?.id ?? session.model,
      effort: model && !model.efforts.includes(session.effort ?? '') ? null : session.effort,
      mode: modeFor(agent, wanted, { unattended, unasked }) ?? null,
    };
    // A plan's commands may read the web, as they could if a person had approved them.
    const online = unattended ? network : true;
    return {
      session,
      projectId,
      placement,
      selection,
      provider: model?.providerName ?? agent.name,
      planning,
      unattended,
      network: online,
      restraints,
    };
  }

  /** Throws if the agent is known not to start there. */
  async placementOf({ projectId, record }: StoredSession): Promise<Placement> {
    const { catalogue, launcher, projects, environment } = this.#dependencies;
    const agent = catalogue.named(record.agent);
    const { path, trust } = projects.get(projectId);
    const placement = {
      agent,
      projectId,
      account: record.account,
      root: prepareProject(path),
      sessionId: agent.sharesProcess ? undefined : record.id,
      investigates: record.investigation === undefined ? undefined : true,
      trusted: trust === 'trusted',
      outfit: this.outfitOf({ projectId, record }),
    };
    launcher.check(placement, await environment);
    return placement;
  }

  outfitOf({ projectId, record }: StoredSession): Outfit {
    const { stateDir, projects } = this.#dependencies;
    return outfitFor(stateDir, { ...scopeOf(projects, projectId), specialist: record.specialist });
  }

  /** One that the agent has not listed yet is left for it to refuse. */
  checkMode(session: SessionRecord, mode: string): void {
    const offered = this.#advertised(session).modes.map(({ id }) => id);
    const known = new Set([USUAL_MODE, PLAN_MODE, ...offered]);
    if (offered.length > 0 && !known.has(mode)) {
      throw new Problem('agentUnknown', { name: mode, known: [...known].join(', ') });
    }
  }

  acquire(placement: Placement, signal: AbortSignal, onQueued: (limit: number) => void): Promise<Lease> {
    return this.#dependencies.agents.acquire(placement, signal, onQueued);
  }

  /** Opens the session in its agent, and applies its settings. */
  async open(
    process: AgentProcess,
    { session, selection }: Arrangement,
    signal: AbortSignal,
  ): Promise<AgentSession> {
    const attached = await untilAborted(process.attach(session.id, session.agentSessionId), signal).catch(
      (error: unknown) => {
        // The person is told, and chooses: sending again starts afresh from a recap.
        if (error instanceof Problem && error.code === 'agentForgot') {
          this.#dependencies.store.update(session.id, { agentSessionId: null });
        }
        throw error;
      },
    );
    await untilAborted(attached.select(selection), signal);
    return attached;
  }

  worked({ session }: Arrangement): void {
    this.#dependencies.catalogue.standings.worked(session);
  }

  /** Takes note of a failure, and returns what to tell the person. */
  failed({ session, placement }: Arrangement, error: unknown): unknown {
    const { stateDir, catalogue, agents } = this.#dependencies;
    const { agent: id, account } = session;
    // An agent's home is in the state folder, and its own words for a full disk may name no cause.
    const isAgents = error instanceof Problem && ['agentFailed', 'agentCrashed'].includes(error.code);
    if (isAgents && isDiskFull(stateDir)) return new Problem('diskFull', { path: stateDir });
    // The key is then the agent's own, and not one from Settings.
    const isOwnKey =
      error instanceof Problem && error.code === 'modelKeyRefused' && !usesProviders(id, account);
    const cause = isOwnKey
      ? new Problem('agentSignIn', {
          agent: placement.agent.name,
          id,
          account,
          detail: error.report.params.detail ?? '',
        })
      : error;
    catalogue.standings.failed(session, cause);
    // An agent reads its sign-in as it starts, so one that lacks it is not kept.
    if (cause instanceof Problem && cause.code === 'agentSignIn') {
      void agents.retireAll((other) => other.agent.id === id && other.account === account);
    }
    return cause;
  }

  /** Starts the agent ahead of a message. It never queues for a process, and never disturbs a turn. */
  async connect(sessionId: string, isWorking: () => boolean): Promise<void> {
    const arrangement = await this.arrange(this.#dependencies.store.get(sessionId));
    const { session, placement, selection } = arrangement;
    if (isWorking()) return;
    const impatience = new AbortController();
    try {
      using lease = await this.acquire(placement, impatience.signal, (limit) =>
        impatience.abort(new Problem('agentsBusy', { limit })),
      );
      const attached = await lease.process.attach(sessionId, session.agentSessionId);
      // The model decides which efforts are on offer.
      if (!isWorking()) await attached.select(selection);
    } catch (error) {
      throw this.failed(arrangement, error);
    }
  }

  async offerOf(session: SessionRecord): Promise<Offer> {
    const offer = this.#advertised(session);
    if (!usesProviders(session.agent, session.account)) return offer;
    const { models } = this.#dependencies;
    const all = (await models.view()).models();
    const current = all.find(({ id }) => id === (session.model ?? models.defaultModel()));
    return {
      ...offer,
      models: all.map(({ id, name, providerName }: Model) => ({ id, name, description: providerName })),
      efforts: current?.efforts.map((id) => ({ id, name: id })) ?? [],
      defaults: { ...offer.defaults, model: models.defaultModel(), effort: null },
    };
  }

  #advertised(session: SessionRecord): Offer {
    const { catalogue } = this.#dependencies;
    const { listed = [], usual = null } = catalogue.find(session.agent)?.modes ?? {};
    const unheard = { models: [], efforts: [], modes: listed, commands: [], takesImages: true };
    return (
      catalogue.standings.offerOf(session, session.id) ?? {
        ...unheard,
        defaults: { model: null, effort: null, mode: usual },
      }
    );
  }
}

/** An unattended turn must ask, since its limits are applied to what it asks for. */
function modeFor(
  { modes }: AgentDescriptor,
  wanted: string,
  turn: { unattended: boolean; unasked: boolean },
): string | undefined {
  if (wanted === PLAN_MODE) return modes.plan ?? modes.usual;
  if (turn.unattended) return modes.unattended ?? modes.usual;
  if (wanted !== USUAL_MODE) return wanted;
  return (turn.unasked && modes.unasked) || modes.usual;
}
