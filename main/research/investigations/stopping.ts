import type { Investigation, StopReason } from '../../../shared/domain/investigation.ts';
import type { Services } from '../../host/services.ts';
import { exhaustedBudget } from './budgets.ts';

const STALL_LIMIT = 2;

export function secondsLeft({ hours, workedMs }: Investigation): number {
  return hours * 3600 - workedMs / 1000;
}

/** Why no further iteration may begin, whatever anyone says. */
export function limitReached(services: Services, investigation: Investigation): StopReason | undefined {
  const { iterations, maxIterations, isFinishing, spent } = investigation;
  const done = iterations.filter(({ state }) => state === 'done').length;
  if (done >= maxIterations) return 'iterations';
  if (isFinishing) return 'asked';
  if (secondsLeft(investigation) <= 0) return 'time';
  // Most agents give the cost only after a turn, so an iteration that would probably overspend is not begun.
  return exhaustedBudget(services, investigation, done > 0 ? (spent ?? 0) / done : 0);
}

/** Feedback that the agent has not heard is a reason to go on with what would otherwise be over. */
export function reasonToStop(services: Services, investigation: Investigation): StopReason | undefined {
  const { iterations, feedback } = investigation;
  const limit = limitReached(services, investigation);
  if (!limit && feedback.some(({ isHeard }) => !isHeard)) return undefined;
  const last = iterations.at(-1);
  if (last?.state === 'done' && last.isAnswered) return 'answered';
  const idle = iterations
    .slice(-STALL_LIMIT)
    .filter(({ state, madeProgress }) => state === 'done' && !madeProgress);
  return limit ?? (idle.length === STALL_LIMIT ? 'stalled' : undefined);
}
