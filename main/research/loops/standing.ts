import type { GateVerdict, Loop } from '../../../shared/domain/loop.ts';
import { latestOf } from './state.ts';

export function standingOf({
  state,
  iteration,
  maxIterations,
  stalls,
  stallLimit,
  spent,
  budget,
}: Loop): string {
  const spending = budget === undefined ? '' : `, spent ${Number(spent.toPrecision(12))} of ${budget}`;
  return `${state}, iteration ${iteration} of ${maxIterations}, stalls ${stalls} of ${stallLimit}${spending}`;
}

export function outcomeOf(verdict: GateVerdict | undefined): string {
  if (!verdict) return 'not evaluated';
  return verdict.passed ? 'passed' : 'failed';
}

/** What the iteration before asked of this one. */
export function handedOver(loop: Loop): string | undefined {
  return latestOf(loop).plan ? undefined : loop.iterations.at(-2)?.decision?.nextAction;
}
