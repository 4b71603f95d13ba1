import { z } from 'zod';
import {
  GateReport,
  type Loop,
  LoopContract,
  LoopDecision,
  LoopPlan,
  LoopTrace,
} from '../../../shared/domain/loop.ts';
import { Problem } from '../../../shared/problems/problem.ts';
import { withChanges } from '../../platform/environment.ts';
import type { LoopEngine } from '../../research/loops/engine.ts';
import type { GateMeans } from '../../research/loops/gates.ts';
import { latestOf } from '../../research/loops/state.ts';
import { handedOver, standingOf } from '../../research/loops/standing.ts';
import { shortened } from '../../research/wording.ts';
import { type Caller, defineTool, type Tool, type ToolContext } from '../tool.ts';
import { asAgent } from './research-calls.ts';
import { reproduceFor } from './run-replay.ts';

const engine = (): Promise<typeof import('../../research/loops/engine.ts')> =>
  import('../../research/loops/engine.ts');

function brief(loop: Loop): object {
  const { objective, capabilities, next } = loop;
  const { verdicts, progress, plan } = latestOf(loop);
  const gates = loop.gates.map(({ name, check, target }) => {
    const { passed, evidence } = verdicts.find(({ gate }) => gate === name) ?? {};
    return { name, check, target: shortened(target), passed, evidence: passed ? undefined : evidence };
  });
  const action = plan?.action ?? handedOver(loop);
  return { objective, standing: standingOf(loop), capabilities, action, gates, progress, next };
}

function step(
  context: ToolContext,
  work: (loop: LoopEngine, caller: Caller) => Promise<Loop>,
): Promise<object> {
  return asAgent(context, async (records, by, caller) =>
    brief(await work(new (await engine()).LoopEngine(records, by), caller)),
  );
}

/** A gate's command gets the approval and the sandbox that the agent's own would. */
async function meansOf(context: ToolContext, caller: Caller): Promise<GateMeans> {
  const { actor, enclosure, signal, withheld } = caller;
  return {
    actor,
    enclosure,
    signal,
    environment: withChanges(
      await context.environment,
      Object.fromEntries(withheld.map((name) => [name, null])),
    ),
    async allow(command, isForeign) {
      const shown = isForeign
        ? `# A gate of a loop that was started on another machine\n${command}`
        : command;
      if (!(await caller.approves({ command: shown, needsPerson: isForeign }))) {
        throw new Problem('toolDenied');
      }
    },
    review: (path) => context.reviews.of(context.root, { path, offline: true, signal }),
    reproduce: (path) => reproduceFor(context, { path }),
    onRun: (run) => caller.showRun(run),
  };
}

const loopStart = defineTool({
  name: 'loop_start',
  description: 'Fix the contract of a gated loop. Each iteration is then plan, trace, loop_evaluate, decide.',
  input: LoopContract,
  readOnly: false,
  run: (context, contract) =>
    step(context, (loop, caller) =>
      loop.start(contract, async (capabilities) => {
        const action = `Let the loop “${shortened(contract.objective)}” use: ${capabilities.join(', ')}`;
        if (!(await caller.allows(action))) throw new Problem('toolDenied');
      }),
    ),
});

const loopStep = defineTool({
  name: 'loop_step',
  description:
    'Enter one step of the loop: plan before the work, trace after it, or decide after loop_evaluate. With none, it tells what is due.',
  input: z
    .object({ plan: LoopPlan.optional(), trace: LoopTrace.optional(), decide: LoopDecision.optional() })
    .refine((steps) => Object.values(steps).filter(Boolean).length <= 1, 'give one step at a time'),
  readOnly: false,
  async run(context, { plan, trace, decide }) {
    if (plan) return step(context, (loop) => loop.plan(plan));
    if (trace) return step(context, (loop) => loop.trace(trace));
    if (decide) return step(context, (loop) => loop.decide(decide));
    const { LoopEngine } = await engine();
    return context.provenance.inFolder(context.root, (records) =>
      brief(new LoopEngine(records, { kind: 'agent' }).status()),
    );
  },
});

const loopEvaluate = defineTool({
  name: 'loop_evaluate',
  description:
    "Have Benchtop run the loop's gates; the user is asked first. Or, with reports, judge its reported gates.",
  input: z.object({ reports: z.array(GateReport).max(20).default([]) }),
  readOnly: false,
  run: (context, { reports }) =>
    step(context, async (loop, caller) =>
      reports.length > 0 ? loop.report(reports) : loop.evaluate(await meansOf(context, caller)),
    ),
});

export const LOOP_TOOLS: Tool[] = [loopStart, loopStep, loopEvaluate];
