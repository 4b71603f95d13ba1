import { z } from 'zod';
import { ModelId } from './model.ts';

export const Settings = z.object({
  theme: z.enum(['system', 'light', 'dark']),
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
  theme: 'system',
  defaultModel: null,
  maxAgentProcesses: 3,
  agentIdleSeconds: 600,
  observeWithStrace: true,
  observePython: true,
  observeFolder: true,
  observeArguments: true,
};
