import { Id } from '../../../shared/domain/common.ts';
import type { Actor, Run, RunEnvironment, RunOutput } from '../../../shared/domain/run.ts';
import { Problem } from '../../../shared/problems/problem.ts';
import { sha256Of } from '../../provenance/store/ledger-line.ts';
import type { ProjectRecords } from '../../provenance/store/project-records.ts';
import type { Mask } from '../../runs/masking.ts';
import { Scope } from '../../runs/scope.ts';
import { noteOn } from '../listing.ts';
import { type ForeignRun, isInside } from './records.ts';

const SOURCE = 'Open Science Desktop';
/** Its start times are cut to whole seconds, and it counts a file that was written a second after the end. */
const GRACE_MS = 2000;

/** Its own id where that can be one of ours, so that `run log ID` takes the one that people know. */
export function idFor(foreign: string): string {
  return Id.safeParse(foreign).data ?? `osd_${sha256Of(foreign).slice(0, 16)}`;
}

/** It records no turns, and its conversations are not in the folder. */
export function actorOf({ sessionId, model }: { sessionId?: string; model?: string }): Actor | null {
  return sessionId
    ? { session: idFor(sessionId), turn: 'imported', agent: SOURCE, model: model ?? null }
    : null;
}

export function endOf({ ts, wallMs = 0 }: ForeignRun): number {
  return ts + Math.round(wallMs);
}

/**
 * The outputs that seem untouched since the run: they have the recorded size, and were last written while it ran. Its
 * hashes cannot be checked, so each is marked as ambiguous, and shown as "perhaps made by".
 */
export async function likelyOutputs(records: ProjectRecords, foreign: ForeignRun): Promise<RunOutput[]> {
  const scope = new Scope(records);
  const outputs = new Map<string, RunOutput>();
  for (const { path, size } of foreign.outputs ?? []) {
    const stats = isInside(path) && scope.includes(path) ? records.files.stat(path) : undefined;
    if (!stats || stats.size !== size) continue;
    if (stats.mtimeMs < foreign.ts || stats.mtimeMs > endOf(foreign) + GRACE_MS) continue;
    const content = await records.files.keep(path);
    if (content) outputs.set(path, { path, ...content, evidence: 'inferred', ambiguous: true });
  }
  return [...outputs.values()];
}

export function toRun(foreign: ForeignRun, outputs: RunOutput[], log: string | undefined, mask: Mask): Run {
  const { runId, ts, status, code, host, surface, jobId } = foreign;
  const command = mask(foreign.command);
  const identified = new Set(outputs.map(({ path }) => path));
  const place = host ?? (surface === 'local' ? undefined : surface);
  const pathsOf = (files: { path: string }[] | null | undefined): string[] =>
    files?.map(({ path }) => path) ?? [];
  return {
    id: idFor(runId),
    command,
    masked: command !== foreign.command || undefined,
    folder: '',
    startedAt: new Date(ts).toISOString(),
    endedAt: new Date(endOf(foreign)).toISOString(),
    // It says that a run failed, but not with which code.
    exitCode: status === 'ok' ? 0 : null,
    status,
    actor: actorOf(foreign),
    inputs: [],
    outputs,
    observers: [],
    blindSpots: [
      new Problem('importedRun', { source: jobId === undefined ? SOURCE : `${SOURCE} (job ${jobId})` })
        .report,
      ...noteOn('importedCode', pathsOf(code)),
      ...noteOn('importedOutputsLikely', pathsOf(outputs.filter(({ ambiguous }) => ambiguous))),
      ...noteOn('importedOutputsUnknown', new Set(pathsOf(foreign.outputs)).difference(identified)),
    ],
    origin: 'import',
    importedFrom: SOURCE,
    machine: place ? { id: 'imported', name: place } : undefined,
    environment: environmentOf(foreign),
    log,
  };
}

function environmentOf({ env }: ForeignRun): RunEnvironment | undefined {
  if (!env) return undefined;
  const [platform = '', ...architecture] = env.platform.split('-');
  const { cpu = '', cores = 0, memGb = 0 } = env.hardware ?? {};
  return {
    platform,
    release: '',
    architecture: architecture.join('-'),
    processor: cpu,
    cores,
    memoryBytes: memGb * 2 ** 30,
    git: null,
    interpreters: env.python ? [{ name: 'Python', version: env.python, path: '' }] : [],
    packages: [],
    programs: [],
  };
}
