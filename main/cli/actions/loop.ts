import type { z } from 'zod';
import type { Gate, Loop, LoopContract, LoopDecision } from '../../../shared/domain/loop.ts';
import type { Review } from '../../../shared/domain/review.ts';
import { Problem } from '../../../shared/problems/problem.ts';
import { Readers } from '../../inspect/readers.ts';
import { childEnvironment } from '../../platform/environment.ts';
import { STOP_SIGNALS } from '../../platform/processes.ts';
import type { ProjectRecords } from '../../provenance/store/project-records.ts';
import { LoopEngine } from '../../research/loops/engine.ts';
import type { GateMeans } from '../../research/loops/gates.ts';
import { latestOf } from '../../research/loops/state.ts';
import { handedOver, outcomeOf, standingOf } from '../../research/loops/standing.ts';
import { shortened } from '../../research/wording.ts';
import { SourceClient } from '../../sources/source-client.ts';
import type { ProjectFlags } from '../flags.ts';
import { existingOrNewProject } from '../locate-project.ts';
import { whoGrants, whoTypes } from '../maker.ts';
import { printResult, table, warn } from '../output.ts';
import { inProject, typedFile } from './project-records.ts';

interface Capable extends ProjectFlags {
  capability?: string[];
}

interface EvaluateFlags extends ProjectFlags {
  verdict?: 'pass' | 'fail';
  evidence?: string;
  score?: number;
  yes?: boolean;
}

function describe(loop: Loop): string {
  const { verdicts } = latestOf(loop);
  const gates = loop.gates.map(({ name, check, target }) => [
    name,
    outcomeOf(verdicts.find(({ gate }) => gate === name)),
    `${check}: ${shortened(target)}`,
  ]);
  const failures = verdicts
    .filter(({ passed }) => !passed)
    .map(({ gate, evidence }) => `${gate}: ${evidence}`);
  const next = [loop.next, handedOver(loop)].filter(Boolean).join(' ');
  return [`${loop.objective} (${standingOf(loop)})`, table(gates), ...failures, next].join('\n\n');
}

async function step(
  flags: ProjectFlags,
  work: (engine: LoopEngine, records: ProjectRecords) => Loop | Promise<Loop>,
): Promise<Loop> {
  const loop = await inProject(flags, (records) => work(new LoopEngine(records, whoTypes()), records));
  printResult(flags, loop, describe);
  return loop;
}

export async function init(flags: Capable & Omit<LoopContract, 'gates'> & { gate: Gate[] }): Promise<void> {
  const root = existingOrNewProject(flags);
  const gates = flags.gate.map((gate) =>
    gate.check === 'review' || gate.check === 'reproduce'
      ? { ...gate, target: typedFile(root, flags, gate.target) }
      : gate,
  );
  await step(flags, (engine) =>
    engine.start({ ...flags, gates, capabilities: flags.capability }, () => {
      if (whoGrants().kind !== 'person') throw new Problem('capabilitiesNeedPerson');
    }),
  );
}

export async function plan(action: string, flags: Capable): Promise<void> {
  await step(flags, (engine) => engine.plan({ action, capabilities: flags.capability }));
}

export async function trace(summary: string, flags: ProjectFlags & { cost?: number }): Promise<void> {
  await step(flags, (engine) => engine.trace({ summary, cost: flags.cost }));
}

export async function evaluate(gate: string | undefined, flags: EvaluateFlags): Promise<void> {
  const { verdict, evidence = '', score } = flags;
  if (verdict ? gate === undefined : evidence || score !== undefined) {
    throw new Problem('invalidInput', { detail: 'a report needs a gate, --verdict and --evidence' });
  }
  const loop = await step(flags, (engine, records) =>
    gate && verdict
      ? engine.report([{ gate, passed: verdict === 'pass', evidence, score }])
      : engine.evaluate(meansOf(records, flags), gate ? [gate] : []),
  );
  if (latestOf(loop).verdicts.some(({ passed }) => !passed)) process.exitCode = 1;
}

export async function decide(
  decision: z.infer<typeof LoopDecision>['decision'],
  flags: ProjectFlags & { reason?: string; nextAction?: string },
): Promise<void> {
  await step(flags, (engine) =>
    engine.decide({ decision, reason: flags.reason, nextAction: flags.nextAction }),
  );
}

export async function status(flags: ProjectFlags): Promise<void> {
  await step(flags, (engine) => engine.status());
}

function meansOf(records: ProjectRecords, flags: EvaluateFlags): GateMeans {
  const stop = new AbortController();
  for (const signal of STOP_SIGNALS) process.once(signal, () => stop.abort());
  return {
    environment: childEnvironment(process.env),
    actor: null,
    signal: stop.signal,
    allow(command, isForeign) {
      if (isForeign && !flags.yes) throw new Problem('gateFromElsewhere', { command });
      warn(`running ${command}`);
    },
    review: (path) => reviewOffline(records, path),
    reproduce: async (path) => (await import('./replay.ts')).reproduceRecorded(path, flags),
  };
}

async function reviewOffline(records: ProjectRecords, path: string): Promise<Review> {
  const { reviewDocument } = await import('../../review/reviewing.ts');
  using readers = new Readers();
  const sources = new SourceClient({ stateDir: records.stateDir, environment: Promise.resolve(process.env) });
  return await reviewDocument(records, { readers, sources }, { path, offline: true });
}
