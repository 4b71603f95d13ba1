// The steps of a replay that were recorded on another machine, and go back there.
import type { Repeated, Repetition } from '../../shared/api/compute.ts';
import { newId } from '../../shared/domain/common.ts';
import { type JobPlan, restrictedIn } from '../../shared/domain/job.ts';
import type { PlannedStep, ReplayPlan } from '../../shared/domain/replay.ts';
import type { Run } from '../../shared/domain/run.ts';
import { Problem } from '../../shared/problems/problem.ts';
import { describeCause, describeState } from '../compute/job-text.ts';
import { findMachine } from '../compute/machine-store.ts';
import { draftRebuild, draftReproduction, isRemote } from '../compute/repeat-plan.ts';
import type { ProjectRecords } from '../provenance/store/project-records.ts';
import { briefly, distinct } from './plan.ts';
import type { Progress } from './progress.ts';

/** Hands a step to the host, which owns every job. It returns at the job's end, or when the signal cancels the job. */
export type Dispatch = (repetition: Omit<Repetition, 'projectId'>, signal: AbortSignal) => Promise<Repeated>;

/** Adds each such step's job to the plan. Without the machine, a reproduction runs the step here, as a reviewer must. */
export async function withRemoteSteps(records: ProjectRecords, plan: ReplayPlan): Promise<ReplayPlan> {
  const { kind } = plan;
  const [warnings, obstacles] = [[...plan.warnings], [...plan.obstacles]];
  const steps: PlannedStep[] = [];
  for (const step of plan.steps) {
    const run = records.index.run(step.run);
    let job: JobPlan | undefined;
    if (run && isRemote(run) && (kind === 'rebuild' || findMachine(records.stateDir, run.remote.machine))) {
      try {
        job = (await (kind === 'rebuild' ? draftRebuild : draftReproduction)(records, run)).plan;
        warnings.push(...warningsOf(run, job).map(({ report }) => report));
      } catch (error) {
        if (!(error instanceof Problem)) throw error;
        obstacles.push(error.report);
      }
    }
    steps.push({ ...step, job });
  }
  return { ...plan, steps, warnings, obstacles: distinct(obstacles) };
}

function warningsOf(run: Run, job: JobPlan): Problem[] {
  const about = { command: briefly(run), name: job.machine };
  const paths = restrictedIn(job).join(', ');
  return [
    ...(job.costCeiling
      ? [new Problem('stepCostsMoney', { ...about, ceiling: job.costCeiling.toFixed(2) })]
      : []),
    ...(paths ? [new Problem('stepSendsRestricted', { ...about, paths })] : []),
  ];
}

/** Throws unless the command itself came to an end, well or badly. */
export async function runRemotely(
  dispatch: Dispatch,
  { run, job: plan }: { run: string; job: JobPlan },
  progress: Progress,
  scratch?: Repetition['scratch'],
): Promise<Omit<Repeated, 'job'> & { exitCode: number; run: string | undefined }> {
  const jobId = newId('job');
  progress.log(`Running as ${jobId} on ${plan.machine}.`);
  const { job, ...rest } = await dispatch(
    { jobId, run, scratch, restricted: restrictedIn(plan) },
    progress.signal,
  );
  progress.signal.throwIfAborted();
  progress.log(rest.log);
  const [arm] = job.arms;
  if (arm?.exitCode !== undefined && arm.startedAt && ['completed', 'failed'].includes(arm.state)) {
    return { ...rest, exitCode: arm.exitCode, run: arm.run };
  }
  const reason = arm ? describeCause(arm) : '';
  throw new Problem('jobEndedBadly', {
    id: job.id,
    name: job.machine,
    state: describeState(job.state),
    reason,
  });
}
