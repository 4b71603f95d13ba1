// A job's plan, approval and results, as research records.
import { describeSeconds } from '../../shared/domain/job-terms.ts';
import { type JobPlan, type JobState, restrictedIn } from '../../shared/domain/job.ts';
import type { Maker, ResearchDraft } from '../../shared/domain/research.ts';
import type { Actor } from '../../shared/domain/run.ts';
import type { ProjectRecords } from '../provenance/store/project-records.ts';
import { ResearchRecords } from '../research/records/research-records.ts';
import { batchName, type StoredArm, type StoredJob } from './job-store.ts';
import { describeCost, describeJobPlan, describeResources } from './plan-text.ts';

const LINE_LENGTH = 2000;
const PROSE_LENGTH = 20_000;

const STATUSES: Partial<Record<JobState, ResearchDraft<'computeResult'>['status']>> = {
  completed: 'completed',
  cancelled: 'cancelled',
  timeout: 'timeout',
  unknown: 'unknown',
};

/** A person's yes. */
export interface Consent {
  by: string;
  /** Where it was given. */
  how: string;
  /** The restricted files that may leave. */
  restricted: string[];
}

function makerOf(actor: Actor | null): Maker {
  return actor ? { kind: 'agent', ...actor } : { kind: 'person' };
}

export function enterPlan(
  records: ProjectRecords,
  jobId: string,
  plan: JobPlan,
  actor: Actor | null,
): string {
  const draft: ResearchDraft<'computePlan'> = {
    backend: plan.backend,
    target: plan.machine,
    command: plan.command.slice(0, PROSE_LENGTH),
    timeLimit: describeSeconds(plan.seconds),
    stopCondition: 'The command ends, or reaches its time limit',
    outputLocation: plan.folder.slice(0, LINE_LENGTH) || '.',
    resources: describeResources(plan).slice(0, LINE_LENGTH) || undefined,
    dataClass: restrictedIn(plan).length > 0 ? 'restricted' : 'unknown',
    costLimit: describeCost(plan),
    notes: `Job ${jobId}.\n${describeJobPlan(plan)}`.slice(0, PROSE_LENGTH),
  };
  return new ResearchRecords(records).add('computePlan', draft, makerOf(actor)).id;
}

/** Restricted data gets an approval of its own. */
export function enterApproval(
  records: ProjectRecords,
  { planRecord, plan, attempt }: Pick<StoredJob, 'planRecord' | 'plan' | 'attempt'>,
  { by, how }: Consent,
): void {
  const restricted = restrictedIn(plan);
  const scopes = [
    `${attempt > 1 ? 'To retry the arms that did not complete' : 'To run the plan'}. ${how}.`,
    ...(restricted.length > 0
      ? [`To send restricted data to ${plan.machine}: ${restricted.join(', ')}`]
      : []),
  ];
  for (const scope of scopes) {
    const draft = { plan: planRecord, approvedBy: by, scope: scope.slice(0, PROSE_LENGTH) };
    new ResearchRecords(records).add('approval', draft, { kind: 'person', name: by });
  }
}

/** Once for each attempt at an arm, even if a crash makes the host come by again. */
export function enterResult(records: ProjectRecords, job: StoredJob, arm: StoredArm): void {
  const mark = `${batchName(job)}, arm ${arm.index}:`;
  if (records.index.get("SELECT 1 FROM research WHERE kind = 'computeResult' AND instr(record, ?)", mark)) {
    return;
  }
  const draft: ResearchDraft<'computeResult'> = {
    plan: job.planRecord,
    status: STATUSES[arm.state] ?? 'failed',
    run: arm.run,
    exitCode: arm.exitCode,
    jobId: arm.schedulerId,
    outputs: job.scratch ? [] : arm.outputs,
    notes: [mark, arm.schedulerState ?? arm.state, arm.reason]
      .filter(Boolean)
      .join(' ')
      .slice(0, PROSE_LENGTH),
  };
  new ResearchRecords(records).add('computeResult', draft, makerOf(job.actor));
}
