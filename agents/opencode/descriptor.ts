import { existsSync } from 'node:fs';
import path from 'node:path';
import type { AgentDescriptor, Launch, LaunchContext, Variables } from '../descriptor.ts';
import { sessionConfig } from './config.ts';
import { prepareProgram } from './program.ts';
import type { PluginSettings } from './resources/plugin.ts';
import { createSideChannel } from './side-channel.ts';
import { interpretToolCall } from './tool-calls.ts';

const CONFIGURATION_NAMES = ['opencode.json', 'opencode.jsonc', '.opencode'];

export const opencode: AgentDescriptor = {
  id: 'opencode',
  name: 'OpenCode',
  modes: ['build', 'plan'],
  findConfiguration: (root) => CONFIGURATION_NAMES.filter((name) => existsSync(path.join(root, name))),
  prepareLaunch,
  interpretToolCall,
};

function prepareLaunch(context: LaunchContext): Launch {
  const { command, serverArgs, environment, server } = prepareProgram(context, sessionConfig(context));
  if (context.trusted) delete environment.OPENCODE_DISABLE_PROJECT_CONFIG;
  const settings: PluginSettings = {
    ...context.hooks,
    restore: valuesToRestore(context.environment, environment),
  };
  return {
    command,
    args: ['acp', ...serverArgs],
    environment: { ...environment, BENCHTOP_PLUGIN: JSON.stringify(settings) },
    sideChannel: createSideChannel(server),
  };
}

/** Commands inherit OpenCode's environment, password and all. They should get the user's instead. */
function valuesToRestore(user: Variables, agent: Variables): PluginSettings['restore'] {
  const changed = Object.keys({ ...user, ...agent }).filter((name) => user[name] !== agent[name]);
  return Object.fromEntries([...changed, 'BENCHTOP_PLUGIN'].map((name) => [name, user[name] ?? null]));
}
