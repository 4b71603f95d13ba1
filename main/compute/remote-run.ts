// An arm that has ended, as a run like any other.
import { hash } from 'node:crypto';
import { hostname } from 'node:os';
import path from 'node:path';
import type { SentFile } from '../../shared/domain/job.ts';
import type { FolderInput, Run, RunEnvironment, RunInput, RunOutput } from '../../shared/domain/run.ts';
import { Problem } from '../../shared/problems/problem.ts';
import { hashOfListing, listedAmong } from '../provenance/folder-listing.ts';
import { foldersAbove } from '../provenance/recorded-path.ts';
import { machineId, sealOf } from '../provenance/store/machine.ts';
import type { ProjectRecords } from '../provenance/store/project-records.ts';
import { statusOf } from '../runs/enter-run.ts';
import { isCode, sourceOf } from '../runs/scope.ts';
import { fillIn } from './grid.ts';
import { batchName, type StoredArm, type StoredJob } from './job-store.ts';
import { isWithin } from './parcel.ts';
import type { Report, Result } from './report.ts';

const ARCHITECTURES: Record<string, string> = { x86_64: 'x64', aarch64: 'arm64' };

/** The same each time, so that a host that crashed while entering it does not enter a second. */
export function runIdOf(job: StoredJob, arm: StoredArm): string {
  return `run_${hash('sha256', `${batchName(job)}/${arm.index}`).slice(0, 14)}`;
}

export async function enterRemoteRun(
  records: ProjectRecords,
  job: StoredJob,
  arm: StoredArm,
  report: Report,
  results: Result[],
): Promise<void> {
  const { plan } = job;
  const ofArm = (paths: string[]): string[] =>
    paths.map((each) => path.posix.normalize(fillIn(each, arm.parameters)).replace(/^\.$/, ''));
  const declared = {
    ...job.declared,
    inputs: ofArm(job.declared.inputs),
    outputs: ofArm(job.declared.outputs),
  };
  // The arm had the folder to itself, so whatever is new there is certainly its own.
  const outputs = results.map(({ path: file, sha256, size }): RunOutput => ({
    path: file,
    sha256,
    size,
    evidence: 'observed',
    ambiguous: false,
  }));
  const own = new Set(outputs.map((output) => output.path));
  const inputs = inputsOf(job, arm, declared.inputs, readsIn(report), own);
  const missing = declared.outputs.filter(
    (place) => !outputs.some((output) => isWithin(output.path, [place])),
  );
  // The code of a command that was stopped is not its own.
  const exitCode = ['completed', 'failed'].includes(arm.state) ? (arm.exitCode ?? null) : null;
  const run: Run = {
    id: runIdOf(job, arm),
    command: arm.command,
    folder: plan.folder,
    startedAt: arm.startedAt ?? job.attemptedAt,
    endedAt: arm.endedAt ?? new Date().toISOString(),
    exitCode,
    status: exitCode === 0 && arm.state === 'failed' ? 'failed' : statusOf(exitCode),
    actor: job.actor,
    origin: job.origin,
    inputs,
    outputs,
    folders: foldersOf(declared.inputs, inputs, own),
    observers:
      report.python.interpreters.length > 0 ? ['python', 'folder', 'arguments'] : ['folder', 'arguments'],
    blindSpots: [
      new Problem('jobReadsNotSeen', { name: plan.machine }).report,
      ...(missing.length > 0
        ? [new Problem('declaredFileMissing', { paths: missing.join(', ') }).report]
        : []),
      ...arm.notes.filter(({ code }) => code !== 'jobMetricsUnread'),
    ],
    machine: { id: machineId(records.stateDir), name: hostname() },
    environment: environmentOf(report, job.git),
    log: report.log === '' ? undefined : await records.objects.addBytes(report.log),
    remote: {
      machine: plan.machine,
      backend: plan.backend,
      job: job.id,
      schedulerId: arm.schedulerId,
      state: arm.state,
      schedulerState: arm.schedulerState,
      reason: arm.reason,
      node: report.facts.text('node'),
      gpus: report.facts.all('gpu'),
      parameters: arm.parameters,
      resources: plan.resources,
      declared,
    },
  };
  run.seal = sealOf(records.stateDir, run);
  const stored = records.storedAmong([run.log, ...[...inputs, ...outputs].map(({ sha256 }) => sha256)]);
  if (!records.index.run(run.id)) records.append([{ type: 'run', run, stored }]);
}

/** What the arm was given, less what it only wrote over. */
function inputsOf(
  job: StoredJob,
  arm: StoredArm,
  declared: string[],
  read: Set<string>,
  own: Set<string>,
): RunInput[] {
  const evidenceFor = (file: SentFile): RunInput['evidence'] | undefined => {
    if (read.has(file.path)) return 'observed';
    if (isWithin(file.path, declared)) return 'declared';
    return own.has(file.path) ? undefined : 'inferred';
  };
  return job.plan.files
    .filter(({ arms }) => arms?.includes(arm.index) ?? true)
    .flatMap((file): RunInput[] => {
      const { path: name, sha256, size } = file;
      const evidence = evidenceFor(file);
      return evidence ? [{ path: name, sha256, size, evidence, role: isCode(name) ? 'code' : 'data' }] : [];
    });
}

/** The files that Python read before it wrote them, if it did. */
function readsIn({ facts, python }: Report): Set<string> {
  const root = `${facts.text('root')}/`;
  const first = new Map(python.events.toReversed().map(({ kind, path: file }) => [sourceOf(file), kind]));
  const read = [...first].filter(
    ([file, kind]) => file.startsWith(root) && ['read', 'append', 'update'].includes(kind),
  );
  return new Set(read.map(([file]) => file.slice(root.length)));
}

/** A new file in a folder that was declared puts the run out of date. */
function foldersOf(declared: string[], inputs: RunInput[], own: Set<string>): FolderInput[] {
  const read = inputs.map((input) => input.path);
  return ['', ...foldersAbove(read)]
    .filter((folder) => isWithin(folder, declared))
    .map((place) => {
      const folder: FolderInput = { path: place, extensions: null, sha256: '', evidence: 'declared' };
      return { ...folder, sha256: hashOfListing(listedAmong(read, folder, own)) };
    });
}

export function environmentOf(
  { facts, python, packages }: Report,
  git: RunEnvironment['git'],
): RunEnvironment {
  const architecture = facts.text('architecture') ?? '';
  return {
    platform: facts.text('system')?.toLowerCase() ?? '',
    release: facts.text('release') ?? '',
    architecture: ARCHITECTURES[architecture] ?? architecture,
    processor: facts.text('processor') ?? '',
    cores: facts.whole('cores') ?? 0,
    memoryBytes: facts.whole('memory') ?? 0,
    git,
    interpreters: python.interpreters,
    packages,
    programs: [],
  };
}
