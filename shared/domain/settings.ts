import { z } from 'zod';
import { Appearance, DEFAULT_APPEARANCE } from './appearance.ts';
import { ModelId } from './model.ts';

export const Settings = Appearance.extend({
  /** By command id. These replace a command's own. */
  shortcuts: z.record(z.string().max(100), z.array(z.string().max(50)).max(5)),
  defaultModel: ModelId.nullable(),
  /** An agent's process takes about 600 MB, so this bounds memory. */
  maxAgentProcesses: z.int().min(1).max(64),
  agentIdleSeconds: z.int().min(1).max(86_400),
  observeWithStrace: z.boolean(),
  observePython: z.boolean(),
  observeFolder: z.boolean(),
  observeArguments: z.boolean(),
});
export type Settings = z.infer<typeof Settings>;

export const DEFAULT_SETTINGS: Settings = {
  ...DEFAULT_APPEARANCE,
  shortcuts: {},
  defaultModel: null,
  maxAgentProcesses: 3,
  agentIdleSeconds: 600,
  observeWithStrace: true,
  observePython: true,
  observeFolder: true,
  observeArguments: true,
};
