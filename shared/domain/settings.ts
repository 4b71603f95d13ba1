import { z } from 'zod';
import { Appearance, DEFAULT_APPEARANCE } from './appearance.ts';
import { BrowserMode } from './browser.ts';
import { ModelId } from './model.ts';

export const Settings = Appearance.extend({
  /** By command id. These replace a command's own. */
  shortcuts: z.record(z.string().max(100), z.array(z.string().max(50)).max(5)),
  defaultModel: ModelId.nullable(),
  /** An agent's process takes up to 600 MB, so this bounds memory. */
  maxAgentProcesses: z.int().min(1).max(64),
  /** How long an agent may take to answer at all. Opening a session may take twice as long. */
  agentStartSeconds: z.int().min(1).max(3600),
  /** `full` approves every request without asking. */
  approval: z.enum(['approve', 'full']),
  agentIdleSeconds: z.int().min(1).max(86_400),
  /** Further ones wait in a queue. */
  maxInvestigations: z.int().min(1).max(16),
  /** How long a coinvestigation waits after an iteration. */
  investigationFeedbackSeconds: z.int().min(1).max(604_800),
  investigationIterationSeconds: z.int().min(1).max(604_800),
  investigationCommandSeconds: z.int().min(1).max(604_800),
  investigationCommandMegabytes: z.int().min(64),
  /** US dollars a day, for all investigations together, and for those of each provider. */
  investigationDailyBudget: z.number().positive().nullable(),
  investigationProviderBudgets: z.record(z.string().max(100), z.number().positive()),
  browserMode: BrowserMode,
  /** The program, and the data folder of the user's own Chrome, where they are not the usual ones. */
  browserPath: z.string().max(4096).nullable(),
  browserDataFolder: z.string().max(4096).nullable(),
  browserIdleSeconds: z.int().min(1).max(86_400),
  /** How long a page gets for one step. */
  browserWaitSeconds: z.int().min(1).max(3600),
  computerUse: z.boolean(),
  /** How long a desktop program gets to answer. */
  computerWaitSeconds: z.int().min(1).max(600),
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
  maxAgentProcesses: 5,
  agentStartSeconds: 45,
  approval: 'approve',
  agentIdleSeconds: 600,
  maxInvestigations: 1,
  investigationFeedbackSeconds: 900,
  investigationIterationSeconds: 3600,
  investigationCommandSeconds: 1800,
  investigationCommandMegabytes: 4096,
  investigationDailyBudget: null,
  investigationProviderBudgets: {},
  browserMode: 'profile',
  browserPath: null,
  browserDataFolder: null,
  browserIdleSeconds: 900,
  browserWaitSeconds: 30,
  computerUse: false,
  computerWaitSeconds: 20,
  observeWithStrace: true,
  observePython: true,
  observeFolder: true,
  observeArguments: true,
};
