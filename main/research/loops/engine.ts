import type { z } from 'zod';
import {
  type Gate,
  type GateReport,
  type GateVerdict,
  type Loop,
  LoopContract,
  type LoopDecision,
  type LoopPlan,
  type LoopTrace,
} from '../../../shared/domain/loop.ts';
import type { Maker } from '../../../shared/domain/research.ts';
import { studyFile } from '../../../shared/domain/study.ts';
import { Problem } from '../../../shared/problems/problem.ts';
import { describeIssues } from '../../../shared/validation.ts';
import { Graph } from '../../provenance/graph.ts';
import { recordedPath } from '../../provenance/recorded-path.ts';
import { sealOfValues } from '../../provenance/store/machine.ts';
import type { ProjectRecords } from '../../provenance/store/project-records.ts';
import { checkStudyFolder, writeView } from '../made-files.ts';
import { asMarkdown } from '../outline.ts';
import { ResearchRecords } from '../records/research-records.ts';
import { code, codes } from '../wording.ts';
import { type GateMeans, runGate } from './gates.ts';
import { latestOf, limitReached, LOOP_KINDS, loopsOf, unevaluated } from './state.ts';
import { nextBlocks } from './text.ts';

const NEXT_FILE = 'NEXT.md';
const MAX_TRACED_RUNS = 200;

/** A project's latest loop. Each step is checked against the ledger, entered there, and handed on in `NEXT.md`. */
export class LoopEngine {
  readonly #records: ProjectRecords;
  readonly #research: ResearchRecords;
  readonly #by: Maker;

  constructor(records: ProjectRecords, by: Maker) {
    this.#records = records;
    this.#research = new ResearchRecords(records);
    this.#by = by;
  }

  status(): Loop {
    const loop = this.#latest();
    if (!loop) throw new Problem('loopMissing');
    return loop;
  }

  /** `approve` throws unless a person allows those capabilities. */
  async start(
    terms: z.input<typeof LoopContract>,
    approve: (capabilities: string[]) => void | Promise<void>,
  ): Promise<Loop> {
    const { data: contract, error } = LoopContract.safeParse(terms);
    if (error) throw new Problem('recordInvalid', { kind: 'loop', detail: describeIssues(error.issues) });
    const gates = contract.gates.map((gate) => this.#withRecordedPath(gate));
    checkStudyFolder(this.#records.root);
    this.#refuseSecond();
    if (contract.capabilities.length > 0) await approve(contract.capabilities);
    this.#refuseSecond();
    this.#research.add('loop', { ...contract, gates, seal: this.#sealOf(gates) }, this.#by);
    return this.#handOn();
  }

  plan(plan: z.input<typeof LoopPlan>): Promise<Loop> {
    const loop = this.#at('plan');
    const approved = new Set(loop.capabilities.map((name) => name.toLowerCase()));
    const capability = plan.capabilities?.find((name) => !approved.has(name.trim().toLowerCase()));
    if (capability !== undefined) {
      throw new Problem('capabilityNotApproved', {
        capability,
        approved: [...approved].join(', ') || 'none',
      });
    }
    this.#research.add('loopPlan', { ...plan, ...placeIn(loop) }, this.#by);
    return this.#handOn();
  }

  /** The runs are those that the ledger has since the plan, whatever the summary says. */
  trace(trace: z.input<typeof LoopTrace>): Promise<Loop> {
    const loop = this.#at('trace', 'evaluate', 'decide');
    const { plan, traces } = latestOf(loop);
    const traced = new Set(traces.flatMap(({ runs }) => runs));
    const runs = this.#records.index
      .all<{ id: string }>('SELECT id FROM runs WHERE started >= ? ORDER BY started', plan?.time)
      .flatMap(({ id }) => (traced.has(id) ? [] : id))
      .slice(-MAX_TRACED_RUNS);
    this.#research.add('loopTrace', { ...trace, ...placeIn(loop), runs }, this.#by);
    return this.#handOn();
  }

  report(reports: GateReport[]): Promise<Loop> {
    const loop = this.#at('evaluate', 'decide');
    const checked = reports.find(({ gate }) => gateNamed(loop, gate).check !== 'reported');
    if (checked) throw new Problem('gateNotReportable', { gate: checked.gate });
    for (const report of reports) this.#enter(loop, { ...report, score: report.score ?? 0 });
    return this.#handOn();
  }

  /** Runs the named gates, or all that can be run. */
  async evaluate(means: GateMeans, names: string[] = []): Promise<Loop> {
    const loop = this.#at('evaluate', 'decide');
    const runnable = loop.gates.filter(({ check }) => check !== 'reported');
    const gates = names.length > 0 ? names.map((name) => gateNamed(loop, name)) : runnable;
    const reported = (gates.length > 0 ? gates : loop.gates).find(({ check }) => check === 'reported');
    if (reported) throw new Problem('gateNeedsReport', { gate: reported.name });
    const isForeign = this.#research.get('loop', loop.id).seal !== this.#sealOf(loop.gates);
    try {
      for (const gate of gates) {
        const verdict = await runGate(this.#records, means, { gate, isForeign, seconds: loop.gateSeconds });
        // A gate may take long enough for the loop to be stopped meanwhile.
        this.#records.index.catchUp();
        this.#running();
        this.#enter(loop, verdict);
      }
    } finally {
      await this.#handOn();
    }
    return this.status();
  }

  async decide(choice: z.input<typeof LoopDecision>): Promise<Loop> {
    const loop = this.#running();
    if (choice.decision === 'succeed') await this.#refuseEarlySuccess(loop);
    if (choice.decision === 'continue') refuseToContinue(loop, choice.nextAction);
    this.#research.add('loopDecision', { ...choice, ...placeIn(loop) }, this.#by);
    return this.#handOn();
  }

  async #refuseEarlySuccess(loop: Loop): Promise<void> {
    const latest = latestOf(loop);
    const reasons = unevaluated(loop, latest).map((gate) => `${code(gate)} has not been evaluated`);
    for (const verdict of latest.verdicts) {
      const changed = verdict.passed ? await this.#changedSince(gateNamed(loop, verdict.gate), verdict) : [];
      if (changed.length > 0) {
        reasons.push(`${code(verdict.gate)} passed before a change to ${codes(changed)}`);
      }
      if (!verdict.passed) reasons.push(`${code(verdict.gate)} failed`);
    }
    if (reasons.length > 0) throw new Problem('loopNotSucceeded', { reasons: reasons.join(', ') });
  }

  async #changedSince({ target }: Gate, { run, sha256 }: GateVerdict): Promise<string[]> {
    const graph = new Graph(this.#records);
    if (run) {
      // A gate that searches the whole project reads the file that its own verdict then changes.
      const links = (await graph.stepOfRun(run))?.links ?? [];
      return links.flatMap(({ changed, input }) =>
        changed && input.path !== studyFile(NEXT_FILE) ? input.path : [],
      );
    }
    return sha256 && (await this.#records.files.identify(target))?.sha256 !== sha256 ? [target] : [];
  }

  #enter(loop: Loop, verdict: GateVerdict): void {
    const score = verdict.passed ? 1 : verdict.score;
    this.#research.add('loopEvaluation', { ...verdict, score, ...placeIn(loop) }, this.#by);
  }

  #latest(): Loop | undefined {
    this.#records.index.catchUp();
    return loopsOf(this.#research.revisions({ kinds: [...LOOP_KINDS] })).at(-1);
  }

  #refuseSecond(): void {
    const earlier = this.#latest();
    if (earlier?.state === 'running') throw new Problem('loopRunning', { objective: earlier.objective });
  }

  #running(): Loop {
    const loop = this.status();
    if (loop.state !== 'running') throw new Problem('loopOver', { state: loop.state });
    return loop;
  }

  #at(...phases: Loop['phase'][]): Loop {
    const loop = this.#running();
    if (phases.includes(loop.phase)) return loop;
    throw new Problem('loopOutOfTurn', { iteration: loop.iteration, next: loop.next });
  }

  #withRecordedPath(gate: Gate): Gate {
    if (gate.check !== 'review' && gate.check !== 'reproduce') return gate;
    const target = recordedPath(this.#records.root, gate.target);
    if (!target) throw new Problem('outsideProject', { path: gate.target });
    return { ...gate, target };
  }

  #sealOf(gates: Gate[]): string {
    return sealOfValues(this.#records.stateDir, [
      'gates',
      ...gates.map(({ check, target }) => [check, target]),
    ]);
  }

  async #handOn(): Promise<Loop> {
    const loop = this.status();
    await writeView(this.#records, NEXT_FILE, asMarkdown(nextBlocks(loop)));
    return loop;
  }
}

function placeIn({ id, iteration }: Loop): { loop: string; iteration: number } {
  return { loop: id, iteration };
}

function gateNamed({ gates }: Loop, name: string): Gate {
  const gate = gates.find((each) => each.name === name);
  if (gate) return gate;
  throw new Problem('gateUnknown', { gate: name, gates: gates.map((each) => each.name).join(', ') });
}

function refuseToContinue(loop: Loop, nextAction: string | undefined): void {
  const { phase, next } = loop;
  const reason = phase === 'decide' ? limitReached(loop) : 'not every gate has been evaluated';
  if (reason) throw new Problem('loopNotContinued', { reason, next });
  if (!nextAction?.trim()) throw new Problem('loopNotContinued', { reason: 'it has no next action', next });
}
