import type { AgentDescriptor } from '../descriptor.ts';
import { type Launch, type LaunchContext, valuesToRestore } from '../launch.ts';
import { sessionConfig } from './config.ts';
import { prepareProgram } from './program.ts';
import type { PluginSettings } from './resources/plugin.ts';
import { createSideChannel } from './side-channel.ts';
import { dataFolder, terminal } from './terminal.ts';
import { interpretToolCall } from './tool-calls.ts';

export const opencode: AgentDescriptor = {
  id: 'opencode',
  name: 'OpenCode',
  sharesProcess: true,
  modes: {
    usual: 'build',
    plan: 'plan',
    listed: [
      { id: 'build', name: 'build' },
      { id: 'plan', name: 'plan' },
    ],
  },
  unlistedCommands: [{ name: 'compact', description: 'Summarise the conversation to make room' }],
  gaps: [],
  commandHook: 'plugin',
  configurationFiles: ['opencode.json', 'opencode.jsonc', '.opencode'],
  secretFiles: (home, environment) => [dataFolder(home, environment)],
  prepareLaunch,
  interpretToolCall,
  terminal,
};

function prepareLaunch(context: LaunchContext): Launch {
  const { command, serverArgs, environment, server } = prepareProgram(context, sessionConfig(context));
  if (context.trusted) delete environment.OPENCODE_DISABLE_PROJECT_CONFIG;
  // Going through its catalogue of thousands of models is nearly half of its start-up.
  if (context.isDefaultAccount && context.hasOnlyEndpoints) {
    environment.OPENCODE_MODELS_PATH = context.resourcePath('agents/opencode/resources/no-catalogue.json');
  }
  const settings: PluginSettings = {
    url: context.hooks.url,
    token: context.hooks.token,
    restore: valuesToRestore(context.environment, { ...environment, BENCHTOP_PLUGIN: '' }),
  };
  return {
    argv: [command, 'acp', ...serverArgs],
    environment: { ...environment, BENCHTOP_PLUGIN: JSON.stringify(settings) },
    session: {},
    sideChannel: createSideChannel(server),
  };
}
