import { hostname } from 'node:os';
import path from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { Id, newId } from '../../shared/domain/common.ts';
import { type Actor, Observer, type Run } from '../../shared/domain/run.ts';
import { Problem, type ProblemReport, reportOf } from '../../shared/problems/problem.ts';
import type { Environment } from '../platform/environment.ts';
import { statIfReachable } from '../platform/file-errors.ts';
import { prepareProject } from '../projects/project-folder.ts';
import { recordedPath } from '../provenance/recorded-path.ts';
import { machineId } from '../provenance/store/machine.ts';
import { type ProjectLocation, ProjectRecords } from '../provenance/store/project-records.ts';
import { readSettings } from '../settings/settings-store.ts';
import { type Baseline, takeBaseline } from './baseline.ts';
import { enterRun, statusOf } from './enter-run.ts';
import { gitRevision } from './git-revision.ts';
import { type Mask, maskFor } from './masking.ts';
import { findNamedFiles } from './observers/arguments.ts';
import { scanFolders } from './observers/folder.ts';
import { collectPythonLog, pythonVariables } from './observers/python.ts';
import { isTracing, planStrace, type StracePlan, straceVariablesOf } from './observers/strace.ts';
import { enterAbandonedRuns } from './recovery.ts';
import { type End, RunFolder, type Start } from './run-folder.ts';
import { Scope } from './scope.ts';
import { recordedVariables } from './variables.ts';

/** Entries looked at before a run. With strace the scan only guards against overwriting, so it can be shorter. */
const SCAN_LIMIT = { traced: 1000, untraced: 20_000 };
const TRACER_EXIT_WAIT_MS = 100;
const CLAIM_WAIT_MS = 5000;

export interface RunRequest extends ProjectLocation {
  /** As a person would type it. Without `argv`, it is the source that bash runs. */
  command: string;
  argv?: string[];
  cwd: string;
  environment: Environment;
  origin: string;
  actor: Actor | null;
  /** Files or folders that the caller declares, by recorded path. */
  inputs?: string[];
  outputs?: string[];
  redirects?: Run['redirects'];
  /** What the caller knows that no observer will see. */
  blindSpots?: ProblemReport[];
  /** Why the command will not be started through `observe.sh`. */
  untraceable?: ProblemReport;
  /** For a command in a sandbox: a folder that it can write to. */
  drop?: string;
  notebook?: Run['notebook'];
  /** For a cell, whose kernel is under a tracer of its own already. */
  tracing?: StracePlan;
}

/** What is learnt of a command only once it has run. */
export interface Hindsight {
  cwd?: string;
  /** Files that it may have written before recording began, by recorded path. */
  changedEarlier?: string[];
  /** What was typed at a cell's prompts. */
  answers?: string[];
}

export interface Recording {
  /** Variables for the command, which must be started through `observe.sh` where there is a POSIX shell. */
  environment: Record<string, string>;
  /** For the run's working files. Undefined if recording could not begin. */
  folder: string | undefined;
  /** Publishes the output so far. */
  showLog(text: string): void;
  finish(exitCode: number | null, log: string, hindsight?: Hindsight): Promise<Run>;
  /** For a command that did not run after all. */
  discard(): void;
}

/** Neither this nor `finish` ever fails. A fault shows as the blind spot `recordingFailed` on the run returned. */
export async function beginRun(request: RunRequest): Promise<Recording> {
  const mask = maskFor(request.environment);
  const run = describeRequest(request, mask);
  try {
    return await beginObserving(request, run, mask);
  } catch (error) {
    return {
      environment: {},
      folder: undefined,
      showLog: () => undefined,
      discard: () => undefined,
      finish: (exitCode) => Promise.resolve(unrecorded(run, exitCode, error)),
    };
  }
}

function describeRequest(request: RunRequest, mask: Mask): Start['run'] {
  const command = mask(request.command);
  const masked = command !== request.command || request.argv?.some((word) => mask(word) !== word);
  return {
    id: newId('run'),
    command,
    // A secret may be known only by the flag before it, so masking word by word would miss it.
    argv: masked ? undefined : request.argv,
    masked: masked || undefined,
    redirects: request.redirects,
    notebook: request.notebook,
    folder: recordedPath(request.root, request.cwd) ?? '',
    root: request.root,
    variables: recordedVariables(request.environment, mask),
    startedAt: new Date().toISOString(),
    origin: request.origin,
    actor: request.actor,
    parent: Id.safeParse(request.environment.BENCHTOP_RUN).data,
    observers: [],
    blindSpots: [],
  };
}

async function beginObserving(request: RunRequest, described: Start['run'], mask: Mask): Promise<Recording> {
  const { root, stateDir, cwd, command } = request;
  prepareProject(root);
  using records = new ProjectRecords(request);
  await enterAbandonedRuns(records);
  if (RunFolder.all(request).length === 0) records.files.dropOldSpares();

  const settings = readSettings(stateDir);
  const wanted: Record<Observer, boolean> = {
    strace: settings.observeWithStrace,
    python: settings.observePython,
    folder: settings.observeFolder,
    arguments: settings.observeArguments,
  };
  const scope = new Scope(request);
  const named = findNamedFiles(scope, cwd, command);
  const excused = request.untraceable && { blindSpot: request.untraceable };
  const strace = wanted.strace
    ? (request.tracing ??
      excused ??
      (await planStrace([command, ...named.shellSources], request.environment)))
    : undefined;
  const straceVariables = straceVariablesOf(strace);
  const blindSpots = [...(request.blindSpots ?? [])];
  if (strace && 'blindSpot' in strace) blindSpots.push(strace.blindSpot);
  for (const observer of straceVariables ? [] : Observer.options) {
    if (!wanted[observer]) blindSpots.push(new Problem('observerOff', { observer }).report);
  }

  const declared = { ...expandInputs(scope, request.inputs ?? []), outputs: request.outputs ?? [] };
  const baseline = await takeBaseline(records, scope, {
    folder: described.folder,
    limit: straceVariables || !wanted.folder ? SCAN_LIMIT.traced : SCAN_LIMIT.untraced,
    named: [...named.paths, ...declared.outputs],
    declared: declared.inputs,
  });
  const run: Start['run'] = {
    ...described,
    startedAt: new Date().toISOString(),
    machine: { id: machineId(stateDir), name: hostname() },
    observers: Observer.options.filter((observer) =>
      observer === 'strace' ? straceVariables : wanted[observer],
    ),
    blindSpots,
  };
  const start: Start = { run, git: gitRevision(root), named: named.paths, declared };

  const folder = new RunFolder(request, run.id);
  folder.create();
  using starting = new DisposableStack();
  starting.use(folder.claim(CLAIM_WAIT_MS));
  folder.writeStart(start, baseline);
  const claim = starting.move();
  const faults: ProblemReport[] = [];

  const finish = async (exitCode: number | null, output: string, hindsight: Hindsight = {}): Promise<Run> => {
    using held = claim;
    reconsider(start, baseline, scope, hindsight);
    if (run.notebook && hindsight.answers?.length) run.notebook.answers = hindsight.answers.map(mask);
    if (request.drop) collectPythonLog(request.drop, folder.path);
    const end: End = { endedAt: new Date().toISOString(), exitCode, blindSpots: faults };
    const log = mask(output);
    // Written first, so that a run that cannot be entered now is entered later.
    folder.writeLog(log);
    folder.writeEnd(end);
    const lingering = await outlastsWait(folder);
    using current = new ProjectRecords(request);
    const entered = await enterRun(current, { folder, start, baseline, end, log, late: false, lingering });
    if (!lingering) {
      folder.retire();
      held.dispose();
      folder.remove();
    }
    return entered;
  };

  return {
    environment: {
      BENCHTOP_RUN: run.id,
      BENCHTOP_RUN_FOLDER: folder.path,
      ...straceVariables,
      ...(wanted.python &&
        pythonVariables(
          request.drop ?? folder.path,
          root,
          records.policy.maxStoredBytes,
          request.environment,
        )),
    },
    folder: folder.path,
    showLog: (text) => {
      try {
        folder.writeLog(mask(text));
      } catch (error) {
        faults[0] = failure(error);
      }
    },
    finish: (exitCode, output, hindsight) =>
      finish(exitCode, output, hindsight).catch((error: unknown) => unrecorded(run, exitCode, error)),
    discard: () => {
      folder.retire();
      claim.dispose();
      folder.remove();
    },
  };
}

function reconsider(
  start: Start,
  baseline: Baseline,
  scope: Scope,
  { cwd, changedEarlier }: Hindsight,
): void {
  const earlier = new Set(changedEarlier);
  baseline.files = baseline.files.filter(([file]) => !earlier.has(file));
  const folder = cwd === undefined ? undefined : recordedPath(scope.root, cwd);
  if (folder === undefined || folder === start.run.folder) return;
  start.run.folder = folder;
  start.named = findNamedFiles(scope, path.join(scope.root, folder), start.run.command).paths;
}

function expandInputs(scope: Scope, paths: string[]): { inputs: string[]; folders: string[] } {
  const isFolder = (file: string): boolean =>
    Boolean(statIfReachable(path.join(scope.root, file))?.isDirectory());
  const folders = paths.filter(isFolder);
  const contents = [...scanFolders(scope, folders, Infinity).files.keys()];
  return {
    inputs: [...paths.filter((file) => !isFolder(file)), ...contents],
    folders: [...new Set([...folders, ...contents.map((file) => path.posix.parse(file).dir)])],
  };
}

/** The tracer ends just after the command, unless that left something running. */
async function outlastsWait(folder: RunFolder): Promise<boolean> {
  const deadline = performance.now() + TRACER_EXIT_WAIT_MS;
  while (isTracing(folder.path)) {
    if (performance.now() > deadline) return true;
    await setTimeout(1);
  }
  return false;
}

function failure(error: unknown): ProblemReport {
  return new Problem('recordingFailed', { detail: reportOf(error).message }).report;
}

function unrecorded(run: Start['run'], exitCode: number | null, error: unknown): Run {
  const endedAt = new Date().toISOString();
  return {
    ...run,
    endedAt,
    exitCode,
    status: statusOf(exitCode),
    inputs: [],
    outputs: [],
    observers: [],
    blindSpots: [failure(error)],
  };
}
