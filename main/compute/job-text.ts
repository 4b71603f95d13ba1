import type { Arm, Job, JobState, JobSummary } from '../../shared/domain/job.ts';

const OUTPUTS_NAMED = 10;

const STATE_WORDS: Partial<Record<JobState, string>> = {
  timeout: 'timed out',
  outOfMemory: 'out of memory',
  preempted: 'pre-empted',
};

export function describeState(state: JobState): string {
  return STATE_WORDS[state] ?? state;
}

/** For a sweep, how many arms are in each state. */
export function describeProgress({ state, armStates }: JobSummary): string {
  const counts = Object.entries(armStates) as [JobState, number][];
  if (counts.reduce((sum, [, count]) => sum + count, 0) === 1) return describeState(state);
  return counts.map(([each, count]) => `${count} ${describeState(each)}`).join(', ');
}

/** What the scheduler and the arm itself said, unless that is only that all is well. */
export function describeCause({
  schedulerState,
  exitCode,
  reason,
}: Pick<Arm, 'schedulerState' | 'exitCode' | 'reason'>): string {
  if (!reason && ['PENDING', 'RUNNING', 'COMPLETED'].includes(schedulerState ?? '')) return '';
  return [schedulerState, exitCode ? `exit code ${exitCode}` : '', reason].filter(Boolean).join(', ');
}

export function describeEnding(job: Job): string {
  const outputs = [...new Set(job.arms.flatMap((arm) => arm.outputs))];
  const more = outputs.length > OUTPUTS_NAMED ? ', and more' : '';
  return [
    `The job ${job.id} on ${job.machine} has ended: ${describeProgress(job)}.`,
    outputs.length > 0 ? `It wrote ${outputs.slice(0, OUTPUTS_NAMED).join(', ')}${more}.` : '',
    'job_status has the details, and job_log its output.',
  ]
    .filter(Boolean)
    .join(' ');
}
