import { newId } from '../../shared/domain/common.ts';
import type { Run } from '../../shared/domain/run.ts';
import type { ProjectRecords } from '../../main/provenance/store/project-records.ts';

interface Sketch {
  /** Contents, by path. */
  reads?: Record<string, string>;
  writes?: Record<string, string>;
  command?: string;
  log?: string;
  startedAt?: string;
  status?: Run['status'];
  actor?: Run['actor'];
}

/** Enters a run in the ledger without running anything, for tests of what reads the ledger. */
export async function enterRun(records: ProjectRecords, sketch: Sketch = {}): Promise<string> {
  const edges = (files: Record<string, string> = {}): Promise<Omit<Run['outputs'][number], 'ambiguous'>[]> =>
    Promise.all(
      Object.entries(files).map(async ([path, content]) => ({
        path,
        sha256: await records.objects.addBytes(content),
        size: content.length,
        evidence: 'observed' as const,
      })),
    );
  const log = await records.objects.addBytes(sketch.log ?? '');
  const startedAt = sketch.startedAt ?? (await nextMillisecond());
  const status = sketch.status ?? 'ok';
  const run: Run = {
    id: newId('run'),
    command: sketch.command ?? 'python analysis.py',
    folder: '',
    startedAt,
    endedAt: startedAt,
    exitCode: status === 'ok' ? 0 : 1,
    status,
    actor: sketch.actor ?? null,
    inputs: (await edges(sketch.reads)).map((edge) => ({
      ...edge,
      role: edge.path.endsWith('.py') ? 'code' : 'data',
    })),
    outputs: (await edges(sketch.writes)).map((edge) => ({ ...edge, ambiguous: false })),
    observers: [],
    blindSpots: [],
    log,
  };
  records.append([{ type: 'run', run, stored: [log] }]);
  return run.id;
}

/** A time that is later than everything entered so far. */
export async function nextMillisecond(): Promise<string> {
  const now = Date.now();
  while (Date.now() === now) await new Promise(setImmediate);
  return new Date().toISOString();
}
