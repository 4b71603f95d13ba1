import { AGENTS, DEFAULT_AGENT } from '../../agents/index.ts';
import { newId } from '../../shared/domain/common.ts';
import type { Session } from '../../shared/domain/session.ts';
import { agentNamed } from '../acp/agents.ts';
import type { ChangeFeed } from '../host/change-feed.ts';
import type { ModelService } from '../models/model-service.ts';
import type { ProjectRegistry } from '../projects/project-registry.ts';
import type { ApprovalQueue } from './approval-queue.ts';
import { type Choices, checkChoices } from './choices.ts';
import type { PageRequest, SessionStore, StoredSession } from './session-store.ts';
import type { TurnService } from './turn-service.ts';

interface Dependencies {
  store: SessionStore;
  turns: TurnService;
  approvals: ApprovalQueue;
  projects: ProjectRegistry;
  models: ModelService;
  changes: ChangeFeed;
}

export interface NewSession extends Choices {
  id?: string;
  projectId?: string;
  title?: string;
  agent?: string;
}

/** Creates, lists and describes sessions. What happens inside one is the `TurnService`'s. */
export class SessionService {
  readonly #dependencies: Dependencies;

  constructor(dependencies: Dependencies) {
    this.#dependencies = dependencies;
  }

  list(request: PageRequest): { sessions: Session[]; nextCursor: string | null } {
    const { sessions, nextCursor } = this.#dependencies.store.page(request);
    return { sessions: sessions.map((session) => this.#describe(session)), nextCursor };
  }

  get(id: string): Session {
    return this.#describe(this.#dependencies.store.get(id));
  }

  async create(request: NewSession): Promise<Session> {
    const { store, projects, models, changes } = this.#dependencies;
    const agent = agentNamed(request.agent ?? DEFAULT_AGENT.id);
    const choices = await checkChoices(models, { model: null, effort: null }, request);
    const existing = request.id === undefined ? undefined : store.find(request.id);
    if (existing) return this.#describe(existing);

    const now = new Date();
    const session = {
      projectId: request.projectId ?? projects.openInWorkspace(localDate(now)).id,
      record: {
        ...choices,
        id: request.id ?? newId('ses'),
        title: request.title ?? '',
        agent: agent.id,
        agentSessionId: null,
        lastError: null,
        createdAt: now.toISOString(),
        updatedAt: now.toISOString(),
      },
    };
    store.save(session);
    changes.announce('sessions', session.projectId);
    return this.#describe(session);
  }

  async configure(id: string, choices: Choices): Promise<Session> {
    const { store, models, changes } = this.#dependencies;
    const session = store.update(id, await checkChoices(models, store.get(id).record, choices));
    changes.announce('sessions', session.projectId);
    return this.#describe(session);
  }

  #describe({ projectId, record }: StoredSession): Session {
    const { turns, approvals, projects } = this.#dependencies;
    const working = turns.isWorking(record.id);
    return {
      ...record,
      projectId,
      directory: projects.pathOf(projectId),
      agentName: AGENTS.find(({ id }) => id === record.agent)?.name ?? record.agent,
      state: working ? 'working' : 'idle',
      pendingApprovals: approvals.list(record.id).length,
      lastError: working ? null : record.lastError,
    };
  }
}

/** As 2031-04-09, by the clock on the user's wall. */
function localDate(time: Date): string {
  return new Date(time.getTime() - time.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}
