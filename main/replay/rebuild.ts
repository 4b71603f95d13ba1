import { mkdirSync } from 'node:fs';
import path from 'node:path';
import type { JobPlan } from '../../shared/domain/job.ts';
import { type Actor, type Run, recordingFailureOf } from '../../shared/domain/run.ts';
import { Problem, type ProblemReport } from '../../shared/problems/problem.ts';
import { codeHashAt } from '../notebooks/code-hash.ts';
import { type Environment, withChanges } from '../platform/environment.ts';
import { Graph } from '../provenance/graph.ts';
import { restoreVersion } from '../provenance/history.ts';
import { type ProjectRecords, recordingFolder } from '../provenance/store/project-records.ts';
import { maskFor } from '../runs/masking.ts';
import { runRecorded } from '../runs/run-command.ts';
import type { Enclosure } from '../sandbox/enclosure.ts';
import { tryLock } from '../store/lock.ts';
import { EarlierOutputs } from './earlier-outputs.ts';
import { briefly } from './plan.ts';
import type { Progress } from './progress.ts';
import { inputsToRewind, type Rebuild, type RebuildStep } from './rebuild-plan.ts';
import { type Dispatch, runRemotely } from './remote-steps.ts';
import { environmentOf, invocationOf, type Repeat } from './repeat.ts';

export interface RebuildOptions {
  environment: Environment;
  actor: Actor | null;
  /** For an unattended turn. */
  enclosure?: Enclosure;
  dispatch: Dispatch;
}

/** Runs a plan's steps in the project, each as a recorded run, and stops at the first that fails. */
export async function rebuild(
  records: ProjectRecords,
  { steps, plan }: Rebuild,
  options: RebuildOptions,
  progress: Progress,
): Promise<void> {
  mkdirSync(recordingFolder(records), { recursive: true });
  using lock = tryLock(path.join(recordingFolder(records), 'rebuild.lock'));
  if (!lock) throw new Problem('rebuildUnderWay');

  const written = new Set<string>();
  let leftOver: Problem | undefined;
  for (const [position, step] of steps.entries()) {
    progress.signal.throwIfAborted();
    if (await isMended(records, step)) {
      progress.step(position, 'skipped');
      continue;
    }
    progress.step(position, 'running');
    const job = plan.steps[position]?.job;
    const { run, succeeded, unmade } = await replace(records, step, written, () =>
      job
        ? repeatRemotely(records, { run: step.run.id, job }, options, progress)
        : repeat(records, step.run, options, progress),
    );
    if (progress.signal.aborted && !succeeded) progress.step(position, 'cancelled', run.id);
    else progress.step(position, succeeded && !unmade ? 'done' : 'failed', run.id);
    progress.signal.throwIfAborted();

    const fault = recordingFailureOf(run);
    if (fault) throw new Problem('recordingFailed', { detail: fault.params.detail ?? '' });
    if (!succeeded) throw new Problem('stepFailed', { command: briefly(run), code: run.exitCode ?? '?' });
    if (unmade) leftOver ??= new Problem('stepLeftStale', { command: briefly(run), path: unmade });
    for (const output of run.outputs) written.add(output.path);
  }
  if (leftOver) throw leftOver;
}

/** Earlier steps may have made its inputs the same as before, or have been this very command. */
async function isMended(records: ProjectRecords, { run, results }: RebuildStep): Promise<boolean> {
  const graph = new Graph(records);
  for (const file of results) {
    const { state, step } = await graph.standingOf(file);
    if (state !== 'current' || (step?.run.id !== run.id && step?.run.command !== run.command)) return false;
  }
  return results.length > 0;
}

/** Runs a step in place of its last run. `unmade` is a result that it should have made, and did not. */
async function replace(
  records: ProjectRecords,
  { step, run: recorded, results, cleared, overtaken, gathered }: RebuildStep,
  written: ReadonlySet<string>,
  runAgain: () => Promise<Run>,
): Promise<{ run: Run; succeeded: boolean; unmade: string | undefined }> {
  const earlier = new EarlierOutputs(records, recorded);
  await earlier.keep();
  // Unless the step succeeds, all goes back. Half a result would count as current, and feed the next step.
  let undone: string[] | undefined;
  try {
    earlier.clear(cleared);
    for (const input of await inputsToRewind(records, step)) {
      if (!written.has(input.path)) await restoreVersion(records, input.path, input.sha256);
    }
    const run = await runAgain();
    // Some commands always end with a code other than 0, as `diff` does.
    const succeeded = run.exitCode === 0 || (run.exitCode !== null && run.exitCode === recorded.exitCode);
    if (succeeded && cameOutEmpty(recorded, run)) {
      throw new Problem('stepNeedsPipe', { command: briefly(run) });
    }
    const made = new Set(run.outputs.map((output) => output.path));
    // A part that is no longer made must stay away, or a later step would gather it with the new ones.
    const mayBeDropped = new Set(results.some((file) => made.has(file)) ? gathered : []);
    const isGone = (file: string): boolean => !records.files.stat(file);
    const isOwed = (file: string): boolean => !made.has(file) && !(mayBeDropped.has(file) && isGone(file));
    if (succeeded) undone = [...overtaken, ...earlier.cleared.filter(isOwed).filter(isGone)];
    return { run, succeeded, unmade: results.find(isOwed) };
  } finally {
    await earlier.putBack(undone);
    earlier.restoreModes();
  }
}

function isPipe({ code }: ProblemReport): boolean {
  return code === 'inputPiped';
}

/** Scripts often give a pipe to a command that never reads it, so having had one is no obstacle in itself. */
function cameOutEmpty(recorded: Run, run: Run): boolean {
  const filled = new Set(recorded.outputs.filter(({ size }) => size > 0).map((output) => output.path));
  return (
    recorded.blindSpots.some(isPipe) &&
    run.outputs.some((output) => output.size === 0 && filled.has(output.path))
  );
}

async function repeatRemotely(
  { index }: ProjectRecords,
  step: { run: string; job: JobPlan },
  { dispatch }: RebuildOptions,
  progress: Progress,
): Promise<Run> {
  const { run: id = '' } = await runRemotely(dispatch, step, progress);
  index.catchUp();
  const run = index.run(id);
  if (!run) throw new Problem('runUnknown', { id });
  return run;
}

async function repeat(
  records: ProjectRecords,
  recorded: Repeat,
  { environment, actor, enclosure }: RebuildOptions,
  progress: Progress,
): Promise<Run> {
  const { root, stateDir, files } = records;
  const declared = (edges: { path: string; evidence: string }[]): string[] =>
    edges.filter(({ evidence }) => evidence === 'declared').map((edge) => edge.path);
  const mask = maskFor(environment);
  const cwd = files.absolute(recorded.folder);
  const { notebook } = recorded;
  using invocation = invocationOf(recorded, root, environment);
  const { run, output } = await runRecorded({
    root,
    stateDir,
    environment: withChanges(environmentOf(recorded, environment), enclosure?.variablesFor(cwd) ?? {}),
    drop: enclosure?.newDrop(),
    actor,
    origin: 'rebuild',
    argv: invocation.argv,
    notebook: notebook?.code ? { ...notebook, code: codeHashAt(files.absolute(notebook.path)) } : notebook,
    recordAs: recorded,
    cwd,
    redirects: recorded.redirects,
    blindSpots: recorded.blindSpots.filter(isPipe),
    inputs: [
      ...declared(recorded.inputs).filter((file) => files.stat(file)),
      ...declared(recorded.folders ?? []),
    ],
    outputs: declared(recorded.outputs),
    signal: progress.signal,
    onLog: (text) => progress.log(mask(text)),
  });
  progress.log(mask(output));
  records.index.catchUp();
  return run;
}
