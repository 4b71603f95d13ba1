import { mkdirSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import type { AgentDescriptor } from '../../agents/descriptor.ts';
import { DEFAULT_AGENT } from '../../agents/index.ts';
import type { Launch, LaunchContext } from '../../agents/launch.ts';
import { DEFAULT_ACCOUNT, type Skill } from '../../shared/domain/agent.ts';
import { Problem } from '../../shared/problems/problem.ts';
import type { AgentCatalogue } from '../agents/catalogue.ts';
import { equipmentFor } from '../agents/equipment.ts';
import { findAgentConfiguration } from '../agents/homes.ts';
import { launchContext, withRelay, withRipgrep } from '../agents/launch-context.ts';
import type { Outfit } from '../agents/outfit.ts';
import { adapterFolder } from '../agents/programs.ts';
import { projectVariables } from '../environments/activation.ts';
import { choiceOf } from '../environments/choices.ts';
import type { Foundation } from '../host/foundation.ts';
import type { ModelService } from '../models/model-service.ts';
import type { Environment } from '../platform/environment.ts';
import { resourcePath } from '../platform/resources.ts';
import { installCommand } from '../platform/user-shell.ts';
import type { AgentRecorder } from '../runs/agent-recorder.ts';
import { boundsFor } from '../sandbox/bounds.ts';
import { variablesForTemp } from '../sandbox/enclosure.ts';
import { Lending } from '../sandbox/lending.ts';
import { readSettings } from '../settings/settings-store.ts';
import { withBenchtop } from '../terminals/shell-launch.ts';
import type { AgentProcess } from './agent-process.ts';

/** A process serves one account in one folder, so trust and the token's reach end at that folder. */
export interface Placement {
  agent: AgentDescriptor;
  account: string;
  root: string;
  /** Null for a folder of our own, where nothing is recorded. */
  projectId: string | null;
  /** Absent for a process that is shared by the folder's sessions. */
  sessionId?: string;
  trusted: boolean;
  outfit: Outfit;
  /** For an agent that confines itself, when it is to. */
  confined?: { network: boolean; data?: string[] };
  /** It serves an investigation's sessions, which have other tools. */
  investigates?: boolean;
}

export interface Launcher {
  /** A process is reused only while this stays the same. */
  revision(placement: Placement): Promise<string>;
  /** Throws if the agent is known not to start there. */
  check(placement: Placement, environment: Environment): void;
  start(placement: Placement): Promise<AgentProcess>;
}

interface Dependencies extends Foundation {
  models: ModelService;
  recorder: AgentRecorder;
  catalogue: AgentCatalogue;
}

/** Whether its models are those of the providers in Settings. */
export function usesProviders(agentId: string, account: string): boolean {
  return agentId === DEFAULT_AGENT.id && account === DEFAULT_ACCOUNT;
}

export function createLauncher(dependencies: Dependencies): Launcher {
  const { stateDir, logger, models, catalogue } = dependencies;
  const settingUp = new Map<string, Promise<unknown>>();
  const setUp = new Set<string>();
  // What a killed host left behind.
  rmSync(runningFolder(stateDir), { recursive: true, force: true });

  function check({ agent, account, root, trusted }: Placement, environment: Environment): void {
    catalogue.checkAccount(agent, account);
    catalogue.programsOf(agent, environment);
    const files = agent.alwaysLoadsConfiguration && !trusted ? findAgentConfiguration(root, [agent]) : [];
    if (files.length > 0) {
      throw new Problem('agentNeedsTrust', { agent: agent.name, files: files.join(', ') });
    }
  }

  /** Two processes can spoil each other's set-up of a new home, so an account's first start has it to itself. */
  async function start(placement: Placement): Promise<AgentProcess> {
    const home = JSON.stringify([placement.agent.id, placement.account]);
    while (settingUp.has(home)) await settingUp.get(home);
    const starting = spawn(placement);
    if (!setUp.has(home)) {
      const greeted = starting.then((started) => started.greet()).then(() => setUp.add(home));
      // Whoever asked for the process hears of a failure.
      settingUp.set(
        home,
        Promise.allSettled([greeted]).then(() => settingUp.delete(home)),
      );
    }
    return starting;
  }

  async function spawn(placement: Placement): Promise<AgentProcess> {
    const { agent, account, root } = placement;
    const variables = await projectVariables({ stateDir, root }, await dependencies.environment);
    const environment = {
      ...withBenchtop(await withRipgrep(variables), dependencies),
      BENCHTOP_AGENT: agent.id,
    };
    check(placement, environment);
    using starting = new DisposableStack();
    const prepared = await prepare(dependencies, placement, environment, starting);
    // The protocol's schemas take several megabytes, which an idle host does without.
    const { AgentProcess } = await import('./agent-process.ts');
    const agentProcess = new AgentProcess({
      ...placement,
      ...prepared,
      logger,
      startSeconds: readSettings(stateDir).agentStartSeconds,
      onOffer: (sessionId, offer) =>
        catalogue.standings.offered({ agent: agent.id, account }, sessionId, offer),
    });
    const grants = starting.move();
    void agentProcess.ended.then(() => grants.dispose());
    return agentProcess;
  }

  async function revision({
    agent,
    account,
    root,
    projectId,
    trusted,
    confined,
  }: Placement): Promise<string> {
    const providers = usesProviders(agent.id, account) && (await models.view()).revision();
    return JSON.stringify([projectId, trusted, confined, providers, choiceOf({ stateDir, root })]);
  }

  return { start, check, revision };
}

/** Everything that it makes for the process is given to `owner`. */
async function prepare(
  { stateDir, url, tokens, models, recorder, catalogue }: Dependencies,
  placement: Placement,
  environment: Environment,
  owner: DisposableStack,
): Promise<{ launch: Launch; drop: string; skills: Skill[] }> {
  const { agent, root, projectId, sessionId, confined, outfit, investigates } = placement;
  const token = projectId
    ? owner.use(
        tokens.issue({
          role: 'agent',
          projectId,
          sessionId,
          specialist: outfit.specialist?.id,
          investigates,
        }),
      ).token
    : '';
  const [own = '', drop = ''] = [runningFolder(stateDir), realpathSync.native(tmpdir())].map((parent) =>
    owner.adopt(makeFolderIn(parent), (folder) => rmSync(folder, { recursive: true, force: true })),
  );
  const relay = installCommand(path.join(stateDir, 'shell'), 'relay', [
    process.execPath,
    resourcePath('out/relay/relay.mjs'),
  ]);
  const providers = await models.view();
  const usual = await launchContext({ stateDir, catalogue, providers, environment, folder: own }, placement);
  const lending = confined && owner.use(new Lending(stateDir));
  lending?.lendProgram(adapterFolder(stateDir, agent));
  for (const { file } of outfit.skills) lending?.lendSkill(path.dirname(file));
  const placeOf = (file: string): string => lending?.placeOf(file) ?? file;
  const skills = outfit.skills.map((skill) => ({ ...skill, file: placeOf(skill.file) }));
  const context: LaunchContext = {
    ...usual,
    program: (command) => usual.program(command).map(placeOf),
    equipment: equipmentFor({ ...outfit, skills }, projectId ? { url, token } : undefined, own),
    hooks: { url, token, shell: recorder.shell, relay, drop },
    bounds: confined && {
      ...boundsFor({ root, stateDir, environment, providers, skills, ...confined }),
      variables: variablesForTemp(drop, environment),
    },
  };
  const launch = agent.prepareLaunch(context);
  if (agent.commandHook === 'plugin') return { launch, drop, skills };

  const variables = withRelay(
    launch,
    environment,
    { file: path.join(own, 'relay.json'), relay, settings: { url, token } },
    { BENCHTOP_DROP: drop },
  );
  return { launch: { ...launch, environment: variables }, drop, skills };
}

function runningFolder(stateDir: string): string {
  return path.join(stateDir, 'running');
}

function makeFolderIn(parent: string): string {
  mkdirSync(parent, { recursive: true });
  return mkdtempSync(path.join(parent, 'benchtop-agent-'));
}
