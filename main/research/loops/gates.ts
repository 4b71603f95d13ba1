import type { Gate, GateVerdict } from '../../../shared/domain/loop.ts';
import type { Reproduction } from '../../../shared/domain/reproduction.ts';
import type { Review } from '../../../shared/domain/review.ts';
import type { Actor, Run } from '../../../shared/domain/run.ts';
import { Problem, type ProblemCode } from '../../../shared/problems/problem.ts';
import { projectVariables } from '../../environments/activation.ts';
import { type Environment, withChanges } from '../../platform/environment.ts';
import { shellArguments } from '../../platform/shell.ts';
import { Graph, reasonsFor } from '../../provenance/graph.ts';
import { isConfidential } from '../../provenance/store/policy.ts';
import type { ProjectRecords } from '../../provenance/store/project-records.ts';
import { describeFinding, summaryOf } from '../../review/report.ts';
import { maskFor } from '../../runs/masking.ts';
import { runRecorded } from '../../runs/run-command.ts';
import type { Enclosure } from '../../sandbox/enclosure.ts';
import { codes } from '../wording.ts';

const EVIDENCE_LENGTH = 2000;
/** A line with which a failing command says how near it came. */
const SCORE = /^\s*score\s*[:=]\s*(0?\.\d+|[01](?:\.0*)?)\s*$/gim;
/** These say nothing of the work, and so give no verdict. */
const NO_VERDICT: ProblemCode[] = ['toolDenied', 'replayCancelled'];

/** What running a gate takes. The command line and the host each have their own. */
export interface GateMeans {
  environment: Environment;
  actor: Actor | null;
  enclosure?: Enclosure;
  signal: AbortSignal;
  /** Throws unless the command may run. A foreign one was entered on another machine. */
  allow(command: string, isForeign: boolean): void | Promise<void>;
  review(path: string): Promise<Review>;
  reproduce(path: string): Promise<Reproduction>;
  onRun?(run: Run): void;
}

interface Trial {
  gate: Gate;
  isForeign: boolean;
  seconds: number;
}

type Outcome = Omit<GateVerdict, 'gate'>;

export async function runGate(records: ProjectRecords, means: GateMeans, trial: Trial): Promise<GateVerdict> {
  const { name, check } = trial.gate;
  const outcome = await (check === 'command' ? runCommand : judgeFile)(records, means, trial);
  if (means.signal.aborted) throw new Problem('gateInterrupted', { gate: name });
  return { ...outcome, gate: name, evidence: outcome.evidence.slice(0, 2 * EVIDENCE_LENGTH).toWellFormed() };
}

async function runCommand(
  { root, stateDir, index, policy }: ProjectRecords,
  means: GateMeans,
  { gate: { target: command }, isForeign, seconds }: Trial,
): Promise<Outcome> {
  const { actor, enclosure, signal } = means;
  await means.allow(command, isForeign);
  const environment = await projectVariables({ root, stateDir }, means.environment);
  const overdue = AbortSignal.timeout(seconds * 1000);
  const { run, output } = await runRecorded({
    root,
    stateDir,
    actor,
    origin: 'gate',
    argv: shellArguments(command, environment),
    recordAs: { command },
    cwd: root,
    environment: withChanges(environment, enclosure?.variablesFor(root) ?? {}),
    drop: enclosure?.newDrop(),
    signal: AbortSignal.any([signal, overdue]),
  });
  index.catchUp();
  means.onRun?.(run);
  const ending = overdue.aborted ? `It was stopped after ${seconds} s.` : `It exited with ${run.exitCode}.`;
  // The ledger leaves with an export as it is, so it must not quote what may never leave.
  const mayQuote = ![...run.inputs, ...run.outputs].some(({ path }) => isConfidential(policy, path));
  const log = mayQuote
    ? maskFor(environment)(output).slice(-EVIDENCE_LENGTH)
    : 'It read restricted data, so see its log.';
  return {
    passed: run.exitCode === 0 && !overdue.aborted,
    score: Number([...output.matchAll(SCORE)].at(-1)?.[1] ?? 0),
    evidence: `${ending}\n${log}`,
    run: run.id,
  };
}

async function judgeFile(records: ProjectRecords, means: GateMeans, { gate }: Trial): Promise<Outcome> {
  const { sha256, state, step } = await new Graph(records).standingOf(gate.target);
  const failure = (evidence: string): Outcome => ({ passed: false, score: 0, evidence });
  if (sha256 === null) return failure(`There is no file ${gate.target}.`);
  try {
    if (gate.check === 'review') return { ...outcomeOfReview(await means.review(gate.target)), sha256 };
    // A reproduction is of the recorded version, from the recorded inputs, and would pass whatever changed since.
    if (state === 'modified') return failure('It was changed after its run made it.');
    if (state === 'stale' && step) {
      return failure(`It is out of date, because of ${codes(reasonsFor(step))}.`);
    }
    return { ...outcomeOfReproduction(await means.reproduce(gate.target)), sha256 };
  } catch (error) {
    if (error instanceof Problem && !NO_VERDICT.includes(error.code)) return failure(error.message);
    throw error;
  }
}

function outcomeOfReview(review: Review): Outcome {
  const errors = review.findings.filter(({ severity }) => severity === 'error');
  const examined = Math.max(
    review.numbers.length + review.figures.length + review.citations,
    errors.length,
    1,
  );
  return {
    passed: errors.length === 0,
    score: 1 - errors.length / examined,
    evidence: [summaryOf(review), ...errors.map(describeFinding)].join('\n'),
  };
}

function outcomeOfReproduction({ verdict, notes }: Reproduction): Outcome {
  return {
    passed: verdict === 'identical' || verdict === 'equivalent',
    score: 0,
    evidence: [`Its reproduction's verdict is ${verdict}.`, ...notes.map(({ message }) => message)].join(
      '\n',
    ),
  };
}
