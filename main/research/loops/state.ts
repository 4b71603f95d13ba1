import {
  GateVerdict,
  type Loop,
  LoopContract,
  LoopDecision,
  type LoopIteration,
} from '../../../shared/domain/loop.ts';
import type { ResearchRecord } from '../../../shared/domain/research.ts';
import { codes } from '../wording.ts';

export const LOOP_KINDS = ['loop', 'loopPlan', 'loopTrace', 'loopEvaluation', 'loopDecision'] as const;

type Line = ResearchRecord<(typeof LOOP_KINDS)[number]>;
type Step = Exclude<Line, { kind: 'loop' }>;

/** So that 0.3 - 0.2 is a gain of 0.1. */
const ROUNDING = 1e-9;
const STATES = { succeed: 'succeeded', stop: 'stopped', continue: 'running' } as const;

/** Every loop, the oldest first, from its lines in the ledger's order. */
export function loopsOf(lines: Line[]): Loop[] {
  const steps = Map.groupBy(
    lines.filter((line) => line.kind !== 'loop'),
    ({ loop }) => loop,
  );
  return lines.filter((line) => line.kind === 'loop').map((line) => loopOf(line, steps.get(line.id) ?? []));
}

function loopOf(line: ResearchRecord<'loop'>, steps: Step[]): Loop {
  const contract = LoopContract.parse(line);
  const byNumber = Map.groupBy(steps, ({ iteration }) => iteration);
  const iterations: LoopIteration[] = [];
  do {
    const number = iterations.length + 1;
    iterations.push(iterationOf(contract, number, byNumber.get(number) ?? []));
  } while (iterations.at(-1)?.decision?.decision === 'continue');

  const latest = latestOf({ iterations });
  const loop = {
    ...contract,
    id: line.id,
    state: STATES[latest.decision?.decision ?? 'continue'],
    phase: phaseOf(contract, latest),
    iteration: latest.number,
    iterations,
    spent: iterations.flatMap(({ traces }) => traces).reduce((sum, { cost }) => sum + cost, 0),
    stalls: stallsOf(contract, iterations),
  };
  return { ...loop, next: nextOf(loop) };
}

function iterationOf({ gates }: LoopContract, number: number, steps: Step[]): LoopIteration {
  const plan = steps.find((step) => step.kind === 'loopPlan');
  const decision = steps.find((step) => step.kind === 'loopDecision');
  // Work that is traced after an evaluation may have undone it.
  const evaluations = steps
    .slice(steps.findLastIndex(({ kind }) => kind === 'loopTrace') + 1)
    .filter((step) => step.kind === 'loopEvaluation');
  const verdicts = gates
    .flatMap(({ name }) => evaluations.findLast(({ gate }) => gate === name) ?? [])
    .map((evaluation) => GateVerdict.parse(evaluation));
  return {
    number,
    plan: plan ? { action: plan.action, capabilities: plan.capabilities, time: plan.time } : null,
    traces: steps
      .filter((step) => step.kind === 'loopTrace')
      .map(({ summary, cost, runs }) => ({ summary, cost, runs })),
    verdicts,
    progress: verdicts.reduce((sum, { score }) => sum + score, 0) / gates.length,
    decision: decision ? LoopDecision.parse(decision) : null,
  };
}

export function latestOf({ iterations }: Pick<Loop, 'iterations'>): LoopIteration {
  return iterations.at(-1) as LoopIteration;
}

export function unevaluated({ gates }: LoopContract, { verdicts }: LoopIteration): string[] {
  return gates.map(({ name }) => name).filter((name) => !verdicts.some(({ gate }) => gate === name));
}

function phaseOf(contract: LoopContract, iteration: LoopIteration): Loop['phase'] {
  if (iteration.decision) return null;
  if (!iteration.plan) return 'plan';
  if (iteration.traces.length === 0) return 'trace';
  return unevaluated(contract, iteration).length > 0 ? 'evaluate' : 'decide';
}

/** The first iteration sets the mark. Each is measured against the best so far, so that a seesaw is no progress. */
function stallsOf(contract: LoopContract, iterations: LoopIteration[]): number {
  let [best, stalls] = [-Infinity, 0];
  for (const iteration of iterations.filter((each) => unevaluated(contract, each).length === 0)) {
    stalls = iteration.progress - best < contract.minProgress - ROUNDING ? stalls + 1 : 0;
    best = Math.max(best, iteration.progress);
  }
  return stalls;
}

/** Why there can be no further iteration. */
export function limitReached(loop: Omit<Loop, 'next'>): string | undefined {
  const { iteration, maxIterations, budget = Infinity, spent, stalls, stallLimit, minProgress } = loop;
  if (iteration >= maxIterations) return `iteration ${iteration} is its last`;
  if (spent >= budget - ROUNDING) return `its budget of ${budget} is spent`;
  if (stalls >= stallLimit) return `it has stalled, gaining less than ${minProgress} for ${stalls} in a row`;
  return undefined;
}

function nextOf(loop: Omit<Loop, 'next'>): string {
  const latest = latestOf(loop);
  switch (loop.phase) {
    case 'plan':
      return `Plan iteration ${loop.iteration}.`;
    case 'trace':
      return 'Do what was planned, then trace it.';
    case 'evaluate':
      return `Evaluate ${codes(unevaluated(loop, latest))}.`;
    case 'decide':
      if (latest.verdicts.every(({ passed }) => passed)) return 'Every gate has passed, so it can succeed.';
      return limitReached(loop) ? 'Decide to stop.' : 'Decide to continue, with a next action, or to stop.';
    case null:
      return `Nothing is due: it has ${loop.state}.`;
  }
}
