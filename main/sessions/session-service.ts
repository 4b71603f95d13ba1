import type { Offer } from '../../shared/domain/agent.ts';
import { newId } from '../../shared/domain/common.ts';
import type { Goal } from '../../shared/domain/goal.ts';
import { MAX_TITLE_LENGTH, type Session } from '../../shared/domain/session.ts';
import { Problem } from '../../shared/problems/problem.ts';
import type { AgentPool } from '../acp/agent-pool.ts';
import { usesProviders } from '../acp/launcher.ts';
import type { AgentCatalogue } from '../agents/catalogue.ts';
import type { ApprovalQueue, QuestionQueue } from '../approvals/queues.ts';
import type { ChangeFeed } from '../host/change-feed.ts';
import type { ModelService } from '../models/model-service.ts';
import type { ProjectRegistry } from '../projects/project-registry.ts';
import { type Choices, checkChoices, UNCHOSEN } from './choices.ts';
import type { Connections } from './connections.ts';
import { eventsThrough, writeTranscript } from './fork.ts';
import { lastAgent, rememberAgent } from './last-agent.ts';
import type { MessageQueue } from './message-queue.ts';
import { localDate } from './session-folder.ts';
import type { PageRequest } from './session-index.ts';
import { transcriptFile } from './session-record.ts';
import type { SessionStore, StoredSession } from './session-store.ts';
import type { TurnService } from './turn-service.ts';

interface Dependencies {
  stateDir: string;
  queue: MessageQueue;
  agents: AgentPool;
  catalogue: AgentCatalogue;
  connections: Connections;
  questions: QuestionQueue;
  store: SessionStore;
  turns: TurnService;
  approvals: ApprovalQueue;
  projects: ProjectRegistry;
  models: ModelService;
  changes: ChangeFeed;
}

interface Configuration extends Choices {
  mode?: string | null;
}

export interface NewSession extends Configuration {
  id?: string;
  projectId?: string;
  title?: string;
  lastAgent?: boolean;
}

interface Fork extends Choices {
  sessionId: string;
  turnId?: string;
  id?: string;
  title?: string;
}

/** Creates, lists and describes sessions. What happens inside one is the `TurnService`'s. */
export class SessionService {
  readonly #dependencies: Dependencies;

  constructor(dependencies: Dependencies) {
    this.#dependencies = dependencies;
  }

  list(request: PageRequest): { sessions: Session[]; nextCursor: string | null } {
    const { sessions, nextCursor } = this.#dependencies.store.page({ archived: 'exclude', ...request });
    return { sessions: sessions.map((session) => this.describe(session)), nextCursor };
  }

  get(id: string): Session {
    return this.describe(this.#dependencies.store.get(id));
  }

  async create(request: NewSession): Promise<Session> {
    const { stateDir, catalogue, store, projects, changes } = this.#dependencies;
    const last =
      request.lastAgent && !request.agent && !request.specialist ? await lastAgent(stateDir, catalogue) : {};
    const choices = await checkChoices(this.#dependencies, UNCHOSEN, { ...request, ...last });
    const existing = request.id === undefined ? undefined : store.find(request.id);
    if (existing) return this.describe(existing);

    const now = new Date();
    const session = {
      projectId: request.projectId ?? projects.openInWorkspace(localDate(now)).id,
      record: {
        ...choices,
        id: request.id ?? newId('ses'),
        title: request.title ?? '',
        mode: request.mode ?? null,
        lastError: null,
        createdAt: now.toISOString(),
        updatedAt: now.toISOString(),
      },
    };
    store.save(session);
    if (projects.get(session.projectId).archived) projects.mark(session.projectId, { archived: false });
    changes.announce('sessions', session.projectId);
    return this.describe(session);
  }

  /** The new session's agent goes on from a recap, so it can be any agent. */
  async fork({ sessionId, turnId, id = newId('ses'), title, ...choices }: Fork): Promise<Session> {
    const { store, turns, projects, changes } = this.#dependencies;
    const { projectId, record: source } = store.get(sessionId);
    const chosen = await checkChoices(this.#dependencies, source, choices);
    const existing = store.find(id);
    if (existing) return this.describe(existing);

    const events = eventsThrough(turns.transcript(sessionId).events, turnId);
    writeTranscript(transcriptFile(projects.rootOf(projectId), id), events);
    const now = new Date().toISOString();
    const record = {
      ...chosen,
      id,
      agentSessionId: null,
      title: title ?? (source.title && `Fork of ${source.title}`.slice(0, MAX_TITLE_LENGTH)),
      goal: source.goal,
      background: source.background,
      forkedFrom: [sessionId, ...(source.forkedFrom ?? [])],
      lastError: null,
      createdAt: now,
      updatedAt: now,
    };
    store.save({ projectId, record });
    changes.announce('sessions', projectId);
    return this.describe({ projectId, record });
  }

  setGoal(id: string, goal: Goal | null): Session {
    const session = this.#dependencies.store.update(id, { goal });
    this.#dependencies.changes.announce('sessions', session.projectId);
    return this.describe(session);
  }

  async configure(id: string, configuration: Configuration): Promise<Session> {
    const { stateDir, store, turns, agents, connections, changes } = this.#dependencies;
    const { record } = store.get(id);
    const { agentSessionId, ...chosen } = await checkChoices(this.#dependencies, record, configuration);
    const { mode = chosen.mode } = configuration;
    if (mode) connections.checkMode({ ...record, ...chosen }, mode);
    const isHandedOver = chosen.agent !== record.agent || chosen.account !== record.account;
    if (isHandedOver && turns.isWorking(id)) throw new Problem('sessionBusy');
    const session = store.update(id, { ...chosen, mode, ...(isHandedOver && { agentSessionId }) });
    if (configuration.agent) rememberAgent(stateDir, chosen);
    if (isHandedOver) await agents.release(id);
    changes.announce('sessions', session.projectId);
    changes.announce('agents');
    return this.describe(session);
  }

  offer(id: string): Promise<Offer> {
    const { store, connections } = this.#dependencies;
    return connections.offerOf(store.get(id).record);
  }

  connect(id: string): Promise<void> {
    const { connections, turns } = this.#dependencies;
    return connections.connect(id, () => turns.isWorking(id));
  }

  describe({ projectId, record }: StoredSession): Session {
    const { turns, queue, approvals, questions, catalogue, projects } = this.#dependencies;
    const working = turns.isWorking(record.id);
    return {
      ...record,
      projectId,
      directory: projects.pathOf(projectId),
      agentName: catalogue.find(record.agent)?.name ?? record.agent,
      usesProviders: usesProviders(record.agent, record.account),
      specialist: record.specialist ?? null,
      archived: record.archived ?? false,
      goal: record.goal ?? null,
      forkedFrom: record.forkedFrom ?? [],
      state: working ? 'working' : 'idle',
      pendingApprovals: approvals.list(record.id).length,
      pendingQuestions: questions.list(record.id).length,
      waitingMessages: queue.waitingCount(record.id),
      lastError: working ? null : record.lastError,
    };
  }
}
