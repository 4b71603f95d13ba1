import path from 'node:path';
import type { AgentDescriptor } from '../../agents/descriptor.ts';
import { type Launch, type LaunchContext, valuesToRestore } from '../../agents/launch.ts';
import { DEFAULT_ACCOUNT } from '../../shared/domain/agent.ts';
import type { ProviderView } from '../models/provider-view.ts';
import { type Environment, searchPathName } from '../platform/environment.ts';
import { resourcePath } from '../platform/resources.ts';
import { installCommand } from '../platform/user-shell.ts';
import { RELAY_SETTINGS, writeRelaySettings } from '../relay/settings.ts';
import type { AgentCatalogue } from './catalogue.ts';
import { programContext } from './homes.ts';

interface Means {
  stateDir: string;
  catalogue: AgentCatalogue;
  providers: ProviderView;
  environment: Environment;
  /** For files that last as long as the process. */
  folder: string;
}

/** What is the same whether an agent is started for a chat or in a terminal. */
export async function launchContext(
  { stateDir, catalogue, providers, environment, folder }: Means,
  {
    agent,
    account,
    root,
    trusted,
  }: { agent: AgentDescriptor; account: string; root: string; trusted: boolean },
): Promise<Omit<LaunchContext, 'equipment' | 'hooks'>> {
  const programs = catalogue.programsOf(agent, environment);
  return {
    ...(await programContext(stateDir, agent, environment, account)),
    root,
    trusted,
    isDefaultAccount: account === DEFAULT_ACCOUNT,
    program: (command) => programs.get(command) ?? [command],
    writeCommand: (name, argv) => installCommand(folder, name, argv),
    providers: providers.setups(),
    hasOnlyEndpoints: providers.hasOnlyEndpoints(),
  };
}

/** Writes the relay's settings, and returns the environment in which the agent's hooks can find it and them. */
export function withRelay(
  { argv, environment }: Pick<Launch, 'argv' | 'environment'>,
  user: Environment,
  { file, relay, settings }: { file: string; relay: string; settings: object },
  more: Environment = {},
): Environment {
  const variables = {
    ...environment,
    ...more,
    ...(argv[0] === process.execPath && process.versions.electron && { ELECTRON_RUN_AS_NODE: '1' }),
    [RELAY_SETTINGS]: file,
    BENCHTOP_RELAY: relay,
  };
  writeRelaySettings(file, { ...settings, restore: valuesToRestore(user, variables) });
  return variables;
}

/** Agents search with ripgrep, and would download it. The user's own comes first. */
export async function withRipgrep(environment: Environment): Promise<Environment> {
  const { rgPath } = await import('@vscode/ripgrep');
  const name = searchPathName(environment);
  const folders = [environment[name], path.dirname(resourcePath(rgPath))];
  return { ...environment, [name]: folders.filter(Boolean).join(path.delimiter) };
}
