import { z } from 'zod';
import { Id, ProblemReportSchema, Timestamp } from './common.ts';

export const BackendKind = z.enum(['ssh', 'slurm', 'modal']);
export type BackendKind = z.infer<typeof BackendKind>;

export const MachineName = z
  .string()
  .regex(/^[\p{L}\p{N}][\p{L}\p{N}_.@-]{0,62}$/u, 'a name has only letters, digits, ".", "@", "-" and "_"');

const Text = z
  .string()
  .trim()
  .min(1)
  .max(2000)
  .regex(/^\P{Cc}*$/u, 'it must be one line');
const Price = z.number().min(0).max(100_000);

/** What a job asks for. A machine may hold the usual values. */
export const Resources = z.object({
  time: Text.optional().describe('The limit for each arm, such as 30m, 2h or 1-12:00:00. 1h by default'),
  cpus: z.int().min(1).max(4096).optional(),
  memory: Text.optional().describe('Such as 8G'),
  gpus: Text.optional().describe('A count, or a type and a count, such as A100:2'),
  partition: Text.optional(),
  account: Text.optional(),
  modules: z.array(Text).max(50).optional(),
  setup: Text.optional().describe('A line of bash that runs first, as to activate an environment'),
  image: Text.optional().describe("For Modal: a registry's tag"),
  parallel: z.int().min(1).max(1000).optional().describe('How many arms run at once'),
  price: Price.optional().describe('In US dollars, for one arm and one hour'),
});
export type Resources = z.infer<typeof Resources>;

/** What each kind of machine can honour. */
export const RESOURCES_OF: Record<BackendKind, readonly (keyof Resources)[]> = {
  ssh: ['time', 'parallel', 'modules', 'price', 'setup'],
  slurm: ['time', 'cpus', 'memory', 'gpus', 'partition', 'account', 'modules', 'parallel', 'price', 'setup'],
  modal: ['time', 'image', 'gpus', 'cpus', 'memory', 'price', 'setup'],
};

export const Partition = z.object({
  name: z.string(),
  isDefault: z.boolean(),
  timeLimit: z.string(),
  nodes: z.int(),
  /** Of its largest node. */
  cores: z.int(),
  memoryBytes: z.number(),
  gpus: z.array(z.string()),
});
export type Partition = z.infer<typeof Partition>;

/** For a cluster, all but the partitions describe its login node. */
export const Probe = z.object({
  time: Timestamp,
  system: z.string(),
  cores: z.int(),
  memoryBytes: z.number(),
  gpus: z.array(z.string()),
  freeDiskBytes: z.number(),
  python: z.string().nullable(),
  /** Null where no Slurm answers. */
  slurm: z.object({ partitions: z.array(Partition), hasAccounting: z.boolean() }).nullable(),
});
export type Probe = z.infer<typeof Probe>;

export const MachineChoice = z.object({
  /** An alias in the SSH configuration, `user@host` or `ssh://user@host:port`. For Modal, the name of an app. */
  host: z.string().trim().min(1).max(300),
  name: MachineName.optional(),
  backend: BackendKind.optional().describe('By default Slurm where it answers, and otherwise SSH'),
  sshConfig: Text.optional().describe('A file to use in place of ~/.ssh/config'),
  folder: Text.optional().describe('Where jobs work on the machine. ~/benchtop-jobs by default'),
  intervalSeconds: z.number().min(0.2).max(3600).optional().describe('How often its jobs are asked after'),
  defaults: Resources.default({}),
});
export type MachineChoice = z.infer<typeof MachineChoice>;

export const Machine = MachineChoice.required({ name: true, backend: true, folder: true }).extend({
  probe: Probe.nullable(),
});
export type Machine = z.infer<typeof Machine>;

export const MachineStanding = Machine.extend({
  activeJobs: z.int(),
  /** Why the last attempt to reach it failed. */
  problem: ProblemReportSchema.nullable(),
});
export type MachineStanding = z.infer<typeof MachineStanding>;

/** What `ssh` asks of a person: a password, a code, or whether to trust a host's key. */
export const SignInPrompt = z.object({
  id: Id,
  machine: z.string(),
  text: z.string(),
  kind: z.enum(['secret', 'hostKey']),
});
export type SignInPrompt = z.infer<typeof SignInPrompt>;
