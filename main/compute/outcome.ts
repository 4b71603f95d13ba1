import type { JobState } from '../../shared/domain/job.ts';
import { readLastWords } from './backends/slurm-states.ts';
import type { StoredArm } from './job-store.ts';
import type { Report } from './report.ts';

const KILLED = 137;

type Known = Pick<StoredArm, 'outcome' | 'reason' | 'exitCode'>;

export interface Outcome {
  state: JobState;
  reason: string | undefined;
  exitCode: number | undefined;
}

/**
 * How an arm ended: by the scheduler's word, then by what it wrote in the arm's output, then by the arm's own report.
 * Success needs both an exit code of 0 and the list of results.
 */
export function outcomeOf(
  known: Known,
  { facts, results, schedulerLog }: Pick<Report, 'facts' | 'results' | 'schedulerLog'>,
  wasCancelled: boolean,
): Outcome {
  const exitCode = facts.whole('exit') ?? known.exitCode;
  const stopped = facts.text('stopped');
  const lastWords = readLastWords(schedulerLog);
  const reason = facts.text('fault') ?? lastWords?.reason ?? known.reason;
  const ending = (state: JobState, otherwise?: string): Outcome => ({
    state,
    reason: reason ?? otherwise,
    exitCode,
  });

  // Without cgroups, Slurm calls a job that it killed for its memory failed or cancelled.
  if (lastWords?.outcome === 'outOfMemory') return ending('outOfMemory');
  if (known.outcome && known.outcome !== 'completed' && known.outcome !== 'failed') {
    return ending(known.outcome);
  }
  if (lastWords && !known.outcome) return ending(lastWords.outcome);
  if (stopped === 'timeout') return ending('timeout', 'It was stopped at its time limit.');
  if (exitCode === 0 && results && !stopped && known.outcome !== 'failed') return ending('completed');
  if (wasCancelled && (stopped || facts.whole('exit') === undefined)) return ending('cancelled');
  if (stopped) return ending('failed', 'Something on the machine told it to stop.');
  if (exitCode === KILLED) {
    return ending('failed', 'It was killed, as a system does when it runs out of memory.');
  }
  if (exitCode || known.outcome === 'failed' || facts.text('fault')) return ending('failed');
  return ending(
    'unknown',
    'It is no longer running, and left no word of how it ended. The machine may have restarted.',
  );
}
