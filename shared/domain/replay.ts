import { z } from 'zod';
import { Problem } from '../problems/problem.ts';
import { Id, ProblemReportSchema, ProjectPath, Timestamp } from './common.ts';
import { FreshEnvironment } from './environment.ts';
import { JobPlan } from './job.ts';
import { Reproduction, SandboxKind } from './reproduction.ts';

/** A rebuild runs steps in the project, on today's inputs. A reproduction runs them in a scratch folder, on the recorded ones. */
export const ReplayKind = z.enum(['rebuild', 'reproduce']);
export type ReplayKind = z.infer<typeof ReplayKind>;

export const PlannedStep = z.object({
  /** The recorded run that is to be repeated. */
  run: Id,
  command: z.string(),
  folder: ProjectPath,
  outputs: z.array(ProjectPath),
  /** The changes that call for it, in a rebuild. */
  because: z.array(ProjectPath),
  /** The name of the machine that recorded it, if that was not this one. */
  foreignMachine: z.string().nullable(),
  /** For a step that runs on a remote machine. */
  job: JobPlan.optional(),
});
export type PlannedStep = z.infer<typeof PlannedStep>;

export const ReplayPlan = z.object({
  kind: ReplayKind,
  /** In the order in which they run. */
  steps: z.array(PlannedStep),
  /** Results that were changed by hand and will be replaced. Their present versions are kept first. */
  handEdited: z.array(ProjectPath),
  /** Null for a rebuild, which runs with the user's own rights, and where the system has none. */
  sandbox: SandboxKind.nullable(),
  /** What is installed first, if a fresh environment was asked for, and what is not. */
  fresh: z
    .object({ environments: z.array(FreshEnvironment), notes: z.array(ProblemReportSchema) })
    .optional(),
  /** Why a person must agree to the commands first. */
  warnings: z.array(ProblemReportSchema),
  /** Why it cannot run at all. */
  obstacles: z.array(ProblemReportSchema),
});
export type ReplayPlan = z.infer<typeof ReplayPlan>;

/** A step is `skipped` when the steps before it left its inputs as they were. */
export const StepProgress = PlannedStep.extend({
  state: z.enum(['waiting', 'running', 'done', 'skipped', 'failed', 'cancelled']),
  /** The run that a rebuild recorded for it. */
  newRun: Id.nullable(),
});
export type StepProgress = z.infer<typeof StepProgress>;

export const Replay = z.object({
  id: Id,
  kind: ReplayKind,
  paths: z.array(ProjectPath),
  startedAt: Timestamp,
  /** A reproduction that reaches a verdict is `done`, whatever the verdict. */
  state: z.enum(['running', 'done', 'failed', 'cancelled']),
  steps: z.array(StepProgress),
  /** The end of the latest step's output. */
  log: z.string(),
  problem: ProblemReportSchema.nullable(),
  reproduction: Reproduction.nullable(),
});
export type Replay = z.infer<typeof Replay>;

/** Of a reproduction that has ended. Without a verdict, it throws the cause. */
export function reproductionOf({ reproduction, problem }: Replay): Reproduction {
  if (!reproduction) throw problem ? Problem.from(problem) : new Problem('replayCancelled');
  return reproduction;
}
