import { AgentPool } from '../acp/agent-pool.ts';
import { createLauncher } from '../acp/launcher.ts';
import type { ChangeFeed } from '../host/change-feed.ts';
import type { Foundation } from '../host/foundation.ts';
import { ModelService } from '../models/model-service.ts';
import { SignIns } from '../models/sign-ins.ts';
import type { ProjectRegistry } from '../projects/project-registry.ts';
import type { AgentRecorder } from '../runs/agent-recorder.ts';
import { readSettings } from '../settings/settings-store.ts';
import type { Database } from '../store/database.ts';
import { ApprovalQueue } from './approval-queue.ts';
import { SessionService } from './session-service.ts';
import { SessionStore } from './session-store.ts';
import { TurnService } from './turn-service.ts';

interface Dependencies extends Foundation {
  index: Database;
  changes: ChangeFeed;
  projects: ProjectRegistry;
  recorder: AgentRecorder;
}

export interface ConversationServices {
  models: ModelService;
  signIns: SignIns;
  agents: AgentPool;
  approvals: ApprovalQueue;
  turns: TurnService;
  sessions: SessionService;
}

export function createConversationServices(
  given: Dependencies,
  owner: AsyncDisposableStack,
): ConversationServices {
  const models = new ModelService(given);
  const launcher = createLauncher({ ...given, models });
  const agents = owner.use(new AgentPool(launcher, () => readSettings(given.stateDir)));
  const signIns = owner.use(new SignIns({ ...given, models, agents }));
  const approvals = new ApprovalQueue(given.changes);
  const store = new SessionStore(given.index, given.projects, given.logger);
  const turns = owner.use(new TurnService({ ...given, models, agents, approvals, store }));
  const sessions = new SessionService({ ...given, models, approvals, store, turns });
  return { models, signIns, agents, approvals, turns, sessions };
}
