import { mkdirSync, rmSync } from 'node:fs';
import path from 'node:path';
import type { Actor, Run } from '../../shared/domain/run.ts';
import { Problem } from '../../shared/problems/problem.ts';
import type { Environment } from '../platform/environment.ts';
import { Graph } from '../provenance/graph.ts';
import { restoreVersion } from '../provenance/history.ts';
import { type ProjectRecords, recordingFolder } from '../provenance/store/project-records.ts';
import { recordVersions } from '../provenance/versions.ts';
import { maskFor } from '../runs/masking.ts';
import { runRecorded } from '../runs/run-command.ts';
import { tryLock } from '../store/lock.ts';
import { briefly } from './plan.ts';
import type { Progress } from './progress.ts';
import { inputsToRewind, type Rebuild, type RebuildStep } from './rebuild-plan.ts';
import { argumentsOf, environmentOf } from './repeat.ts';

export interface RebuildOptions {
  environment: Environment;
  actor: Actor | null;
}

/** Runs a plan's steps in the project, each as a recorded run, and stops at the first that fails. */
export async function rebuild(
  records: ProjectRecords,
  { steps }: Rebuild,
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
    const { run, succeeded } = await repeat(records, step, written, options, progress);
    const outputs = new Set(run.outputs.map((output) => output.path));
    const unmade = step.results.find((file) => !outputs.has(file));
    if (progress.signal.aborted && !succeeded) progress.step(position, 'cancelled', run.id);
    else progress.step(position, succeeded && !unmade ? 'done' : 'failed', run.id);
    progress.signal.throwIfAborted();

    const fault = run.blindSpots.find(({ code }) => code === 'recordingFailed');
    if (fault) throw new Problem('recordingFailed', { detail: fault.params.detail ?? '' });
    if (!succeeded) throw new Problem('stepFailed', { command: briefly(run), code: run.exitCode ?? '?' });
    if (unmade) leftOver ??= new Problem('stepLeftStale', { command: briefly(run), path: unmade });
    for (const file of outputs) written.add(file);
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

async function repeat(
  records: ProjectRecords,
  { step, run: recorded }: RebuildStep,
  written: ReadonlySet<string>,
  { environment, actor }: RebuildOptions,
  progress: Progress,
): Promise<{ run: Run; succeeded: boolean }> {
  const { root, stateDir, files } = records;
  const touched = [...recorded.outputs, ...(recorded.deletions ?? [])].map((edge) => edge.path);
  await recordVersions(records, touched, 'outside');
  const before = new Map<string, string | undefined>();
  for (const file of touched) before.set(file, (await files.identify(file))?.sha256);
  for (const input of await inputsToRewind(records, step)) {
    if (!written.has(input.path)) await restoreVersion(records, input.path, input.sha256);
  }

  const declared = (edges: { path: string; evidence: string }[]): string[] =>
    edges.filter(({ evidence }) => evidence === 'declared').map((edge) => edge.path);
  const mask = maskFor(environment);
  const { run, output } = await runRecorded({
    root,
    stateDir,
    environment: environmentOf(recorded, environment),
    actor,
    origin: 'rebuild',
    argv: argumentsOf(recorded, root, environment),
    recordAs: recorded,
    cwd: files.absolute(recorded.folder),
    redirects: recorded.redirects,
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
  // Some commands always end with a code other than 0, as `diff` does.
  const succeeded = run.exitCode === 0 || (run.exitCode !== null && run.exitCode === recorded.exitCode);
  if (!succeeded) await putBack(records, before);
  return { run, succeeded };
}

/** Half a result would count as current, and feed the next step. It stays in the file's history. */
async function putBack(records: ProjectRecords, before: Map<string, string | undefined>): Promise<void> {
  const { files, objects } = records;
  for (const [file, earlier] of before) {
    const present = await files.keep(file);
    if (present?.sha256 === earlier || (present && !objects.has(present.sha256))) continue;
    if (earlier === undefined) {
      await recordVersions(records, [file], 'outside');
      rmSync(files.absolute(file));
      await recordVersions(records, [file], 'restore');
    } else if (objects.has(earlier)) await restoreVersion(records, file, earlier);
  }
}
