import { z } from 'zod';
import { Id, ProblemReportSchema, ProjectPath, Sha256, Timestamp } from './common.ts';
import { BackendKind, Resources } from './machine.ts';

export const MAX_ARMS = 1000;
export const MAX_JOB_FILES = 10_000;

const UNDER_WAY = ['sending', 'queued', 'running', 'fetching'] as const;

/** `rejected` never started. `unknown` ended, and nothing on the machine says how. */
export const JobState = z.enum([
  ...UNDER_WAY,
  'completed',
  'failed',
  'timeout',
  'outOfMemory',
  'preempted',
  'cancelled',
  'rejected',
  'unknown',
]);
export type JobState = z.infer<typeof JobState>;

export function isUnderWay({ state }: { state: JobState }): boolean {
  return (UNDER_WAY as readonly JobState[]).includes(state);
}

export function isRetryable(arm: { state: JobState }): boolean {
  return !isUnderWay(arm) && arm.state !== 'completed';
}

const Paths = z.array(ProjectPath).max(1000).default([]);

export const Declared = z.object({
  inputs: Paths.describe('Files or folders to send, besides those that the command and its scripts name'),
  outputs: Paths.describe('Files or folders that it is to write. All that it writes is fetched'),
  exclude: Paths.describe('Files or folders that must not be sent'),
});
export type Declared = z.infer<typeof Declared>;

export const Grid = z.record(
  z.string().regex(/^[A-Za-z_]\w{0,40}$/, "a parameter's name has only letters, digits and _"),
  z.array(z.string().min(1).max(500)).min(1).max(MAX_ARMS),
);
export type Grid = z.infer<typeof Grid>;

export const JobRequest = Declared.extend({
  machine: z.string().min(1).max(100),
  command: z
    .union([z.string().trim().min(1).max(16_000), z.array(z.string().max(16_000)).min(1).max(1000)])
    .describe('A line of bash, or a program and its arguments'),
  folder: ProjectPath.default('').describe('Where it starts'),
  grid: Grid.default({}).describe(
    'For a sweep: the values that take the place of each {name} in the command',
  ),
  resources: Resources.default({}),
  maxCost: z.number().min(0).optional().describe('In US dollars. A job that could cost more is refused'),
});
export type JobRequest = z.infer<typeof JobRequest>;

export const SentFile = z.object({
  path: ProjectPath,
  sha256: Sha256,
  size: z.int(),
  /** Named by the caller, and not just found in the command or a script. */
  declared: z.boolean(),
  restricted: z.boolean(),
  executable: z.boolean(),
  /** The arms that get it, unless all do. */
  arms: z.array(z.int()).optional(),
});
export type SentFile = z.infer<typeof SentFile>;

/** What a person approves. */
export const JobPlan = z.object({
  machine: z.string(),
  host: z.string(),
  backend: BackendKind,
  command: z.string(),
  folder: ProjectPath,
  grid: Grid,
  armCount: z.int(),
  /** The machine's usual values, with the request's over them. */
  resources: Resources,
  seconds: z.int(),
  /** In US dollars, if every arm ran to its limit. Null where no price is set. */
  costCeiling: z.number().nullable(),
  files: z.array(SentFile),
  /** Folders that are made on the machine, for the command to write in. */
  folders: z.array(ProjectPath),
  /** Of all the above, so that an approval covers exactly this. */
  digest: Sha256,
});
export type JobPlan = z.infer<typeof JobPlan>;

/** One command of a job. A job that is no sweep has one arm. */
export const Arm = z.object({
  index: z.int(),
  parameters: z.record(z.string(), z.string()),
  command: z.string(),
  attempt: z.int(),
  state: JobState,
  /** The scheduler's own id, word for the state, and reason. */
  schedulerId: z.string().optional(),
  schedulerState: z.string().optional(),
  reason: z.string().optional(),
  exitCode: z.int().optional(),
  startedAt: Timestamp.optional(),
  endedAt: Timestamp.optional(),
  run: Id.optional(),
  /** The first hundred. Its run has all. */
  outputs: z.array(ProjectPath).default([]),
  metrics: z.record(z.string(), z.number()).default({}),
  notes: z.array(ProblemReportSchema).default([]),
});
export type Arm = z.infer<typeof Arm>;

export const JobSummary = z.object({
  id: Id,
  projectId: Id,
  machine: z.string(),
  command: z.string(),
  submittedAt: Timestamp,
  state: JobState,
  armStates: z.partialRecord(JobState, z.int()),
  cancelling: z.boolean(),
  /** What is keeping the host from sending, following or fetching it. It tries again. */
  problem: ProblemReportSchema.nullable(),
});
export type JobSummary = z.infer<typeof JobSummary>;

export const Job = JobSummary.extend({
  plan: JobPlan,
  arms: z.array(Arm),
  /** Of inputs that the machine did not have yet. */
  sentBytes: z.number(),
});
export type Job = z.infer<typeof Job>;

export const JobLog = z.object({ text: z.string(), next: z.int().describe('Give it as `from`, to read on') });
export type JobLog = z.infer<typeof JobLog>;

/** What a run that was a job's arm adds to the record. The words are open lists, so that later backends fit. */
export const RemoteRun = z.object({
  machine: z.string(),
  backend: z.string(),
  job: Id,
  schedulerId: z.string().optional(),
  state: z.string(),
  schedulerState: z.string().optional(),
  reason: z.string().optional(),
  node: z.string().optional(),
  gpus: z.array(z.string()),
  parameters: z.record(z.string(), z.string()),
  resources: Resources,
  declared: Declared,
});
export type RemoteRun = z.infer<typeof RemoteRun>;

/** While any arm is under way, so is the job. After that, it is as its arms are, and failed if they differ. */
export function stateOf(arms: readonly { state: JobState }[]): JobState {
  const states = new Set(arms.map(({ state }) => state));
  const underWay = (['running', 'queued', 'sending', 'fetching'] as const).find((state) => states.has(state));
  const [first = 'completed', ...others] = [...states].filter((state) => state !== 'completed');
  return underWay ?? (others.length === 0 ? first : 'failed');
}

export function restrictedIn({ files }: Pick<JobPlan, 'files'>): string[] {
  return files.filter(({ restricted }) => restricted).map(({ path }) => path);
}

/** What is approved for a retry. */
export function planOfRetry({ plan, arms }: Pick<Job, 'plan' | 'arms'>): JobPlan {
  const armCount = arms.filter(isRetryable).length;
  return { ...plan, armCount, costCeiling: costOf(plan.resources, plan.seconds * armCount) };
}

/** Up to the next cent, but not for an error of floating point. */
export function costOf({ price }: Resources, seconds: number): number | null {
  return price === undefined ? null : Math.ceil(Number(((price * seconds) / 36).toFixed(6))) / 100;
}

/** The columns of a sweep's table. */
export function metricNames(arms: readonly Arm[]): string[] {
  return [...new Set(arms.flatMap(({ metrics }) => Object.keys(metrics)))];
}
