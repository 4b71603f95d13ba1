import type { Loop, LoopIteration } from '../../../shared/domain/loop.ts';
import { type Block, heading, type Item, list, paragraph, section } from '../outline.ts';
import { code, codes, shortened } from '../wording.ts';
import { handedOver, outcomeOf, standingOf } from './standing.ts';

const EVIDENCE_LENGTH = 500;
const RECENT_ITERATIONS = 3;

function itemOf({ number, plan, traces, verdicts, progress, decision }: LoopIteration): Item {
  const decided = decision && [decision.decision, decision.reason, decision.nextAction].filter(Boolean);
  return [
    `Iteration ${number}: ${plan?.action ?? 'not planned'}`,
    ...traces.map(({ summary, runs }) => `Done: ${summary}${runs.length > 0 ? ` (${codes(runs)})` : ''}`),
    ...verdicts.map(
      (verdict) =>
        `${code(verdict.gate)} ${outcomeOf(verdict)}: ${shortened(verdict.evidence, EVIDENCE_LENGTH)}`,
    ),
    ...(decided ? [`Progress ${progress.toFixed(2)}. Decision: ${decided.join('; ')}`] : []),
  ];
}

export function loopBlocks(loop: Loop, iterations = loop.iterations): Block[] {
  return [
    ...list([
      `Objective: ${loop.objective}`,
      `State: ${standingOf(loop)}`,
      `Approved capabilities: ${loop.capabilities.join(', ') || 'none'}`,
      [
        'Gates',
        ...loop.gates.map(({ name, check, target }) =>
          check === 'reported'
            ? `${code(name)}, reported and not checked: ${target}`
            : `${code(name)}, run by Benchtop: ${check} ${code(target)}`,
        ),
      ],
      ...iterations.filter(({ plan, decision }) => plan ?? decision).map(itemOf),
    ]),
  ];
}

/** All that the next pass needs, should it start with no memory. */
export function nextBlocks(loop: Loop): Block[] {
  const asked = handedOver(loop);
  return [
    heading(1, 'Next'),
    paragraph(asked ? `${loop.next} The last one asked for this: ${asked}` : loop.next),
    ...section('The loop', loopBlocks(loop, loop.iterations.slice(-RECENT_ITERATIONS - 1))),
  ];
}
