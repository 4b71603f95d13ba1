import path from 'node:path';
import type { AgentDescriptor } from '../../agents/descriptor.ts';
import { MCP_PATH } from '../../shared/api/transport.ts';
import type { Foundation } from '../host/foundation.ts';
import type { ModelService } from '../models/model-service.ts';
import { type Environment, searchPathName } from '../platform/environment.ts';
import { resourcePath } from '../platform/resources.ts';
import type { AgentRecorder } from '../runs/agent-recorder.ts';
import { AgentProcess } from './agent-process.ts';
import { programContext } from './agents.ts';

/** One process serves one agent in one folder, so trust and the token's reach end at that folder. */
export interface Placement {
  agent: AgentDescriptor;
  root: string;
  /** Null for a folder of our own, where nothing is recorded. */
  projectId: string | null;
  trusted: boolean;
}

export interface Launcher {
  /** A process is reused only while this stays the same. */
  revision(): Promise<string>;
  start(placement: Placement): Promise<AgentProcess>;
}

interface Dependencies extends Foundation {
  models: ModelService;
  recorder: AgentRecorder;
}

export function createLauncher({
  stateDir,
  url,
  environment,
  logger,
  tokens,
  models,
  recorder,
}: Dependencies): Launcher {
  async function start({ agent, root, projectId, trusted }: Placement): Promise<AgentProcess> {
    using starting = new DisposableStack();
    const token = projectId ? starting.use(tokens.issueAgentToken(projectId)).token : '';
    const launch = agent.prepareLaunch({
      ...(await programContext(stateDir, agent, await withRipgrep(await environment))),
      root,
      trusted,
      providers: (await models.view()).setups(),
      hooks: { url, token },
      shell: recorder.shell,
      instructionsFile: resourcePath('agents/resources/instructions.md'),
      skillsFolder: resourcePath('skills'),
    });
    const headers = [{ name: 'Authorization', value: `Bearer ${token}` }];
    const mcpServers = projectId
      ? [{ type: 'http' as const, name: 'benchtop', url: url + MCP_PATH, headers }]
      : [];
    const agentProcess = new AgentProcess({ agent, root, launch, mcpServers, logger });
    const grants = starting.move();
    void agentProcess.ended.then(() => grants.dispose());
    return agentProcess;
  }

  return { start, revision: async () => (await models.view()).revision() };
}

/** Agents search with ripgrep, and would download it. The user's own comes first. */
async function withRipgrep(environment: Environment): Promise<Environment> {
  const { rgPath } = await import('@vscode/ripgrep');
  const name = searchPathName(environment);
  const folders = [environment[name], path.dirname(resourcePath(rgPath))];
  return { ...environment, [name]: folders.filter(Boolean).join(path.delimiter) };
}
