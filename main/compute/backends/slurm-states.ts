import type { JobState } from '../../../shared/domain/job.ts';
import type { Sighting } from './backend.ts';

const OUTCOMES: Record<string, JobState> = {
  COMPLETED: 'completed',
  FAILED: 'failed',
  NODE_FAIL: 'failed',
  BOOT_FAIL: 'failed',
  CANCELLED: 'cancelled',
  REVOKED: 'cancelled',
  TIMEOUT: 'timeout',
  DEADLINE: 'timeout',
  OUT_OF_MEMORY: 'outOfMemory',
  PREEMPTED: 'preempted',
};
const WAITING = /^(PENDING|CONFIGURING|REQUEUE|RESV_DEL_HOLD|SPECIAL_EXIT)/;

/** Slurm writes these in a job's output, which is all that a cluster without accounting keeps. */
const LAST_WORDS: [RegExp, JobState][] = [
  [/^.*(oom[-_]kill|exceeded (job )?memory limit).*$/im, 'outOfMemory'],
  [/^.*DUE TO TIME LIMIT.*$/m, 'timeout'],
  [/^.*DUE TO PREEMPTION.*$/m, 'preempted'],
  [/^.*DUE TO NODE FAILURE.*$/m, 'failed'],
  [/^.*\*\*\* JOB .* CANCELLED AT .*$/m, 'cancelled'],
];

/** From lines of `id|state|reason`, with `|code:signal` where they are `sacct`'s. A state of no known end is running. */
export function readSightings(text: string): Map<string, Sighting> {
  const sightings = new Map<string, Sighting>();
  for (const line of text.split('\n')) {
    const [id = '', schedulerState = '', reason, ending = ''] = line.trim().split('|');
    const outcome = OUTCOMES[schedulerState.split(' ')[0] ?? ''];
    const code = /^([1-9]\d*):0$/.exec(ending)?.[1];
    const underWay = WAITING.test(schedulerState) ? 'queued' : 'running';
    const sighting: Sighting = {
      state: outcome ? 'ended' : underWay,
      outcome,
      schedulerState,
      reason: reason === 'None' || !reason ? undefined : reason,
      exitCode: code === undefined ? undefined : Number(code),
    };
    for (const each of schedulerState ? armsNamedBy(id) : []) sightings.set(each, sighting);
  }
  return sightings;
}

/** Arms that never started share a line, as `12_[0-3,7%2]`. */
function armsNamedBy(id: string): string[] {
  const [, job, ranges] = /^(\d+)_\[([\d,-]+)(?:%\d+)?\]$/.exec(id) ?? [];
  if (!ranges) return [id];
  return ranges.split(',').flatMap((range) => {
    const [first = 0, last = first] = range.split('-').map(Number);
    return Array.from({ length: last - first + 1 }, (_, offset) => `${job}_${first + offset}`);
  });
}

export function readLastWords(schedulerLog: string): { outcome: JobState; reason: string } | undefined {
  for (const [pattern, outcome] of LAST_WORDS) {
    const reason = pattern.exec(schedulerLog)?.[0];
    if (reason) return { outcome, reason: reason.replace(/^.*?error: |\*\*\*/g, '').trim() };
  }
  return undefined;
}
