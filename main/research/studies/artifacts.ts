import type { ResearchRecord } from '../../../shared/domain/research.ts';
import type { Run } from '../../../shared/domain/run.ts';
import type { Artifact } from '../../../shared/domain/study.ts';
import { environmentSummary } from '../../exchange/crate/entities.ts';
import { type FileStanding, Graph, reasonsFor } from '../../provenance/graph.ts';
import type { Holdings } from './holdings.ts';

const MAX_REASONS = 20;

/** The version of a file that the study rests on, and when it came to. */
interface Pin extends Pick<Artifact, 'path' | 'sha256' | 'bytes'> {
  time: string;
  record?: ResearchRecord<'artifact'>;
}

/** The files that were named as artifacts, and whatever the successful run of a result wrote. */
export async function artifactsOf(holdings: Holdings): Promise<Artifact[]> {
  const declared = new Map(holdings.all('artifact').map((record) => [record.path, record]));
  const outputs = holdings
    .all('experimentResult', 'computeResult')
    .flatMap(({ run }) => holdings.run(run) ?? [])
    .filter(({ status }) => status === 'ok')
    .flatMap(({ outputs: made, endedAt }) =>
      made.map(({ path, sha256, size }): Pin => ({ path, sha256, bytes: size, time: endedAt })),
    );
  const pins = [...outputs, ...declared.values()].sort((a, b) => a.time.localeCompare(b.time));
  const graph = new Graph(holdings.project);
  const artifacts: Artifact[] = [];
  for (const { path, sha256, bytes } of new Map(pins.map((pin) => [pin.path, pin])).values()) {
    const record = declared.get(path);
    const standing = await graph.standingOf(path);
    const run = standing.sha256 === sha256 ? standing.step?.run : makerOf(holdings, path, sha256);
    artifacts.push({
      path,
      sha256,
      bytes,
      id: record?.id ?? null,
      type: record?.type ?? 'output',
      state: record?.withdrawn ? 'withdrawn' : stateOf(standing, sha256),
      because: standing.step?.causes.size ? reasonsFor(standing.step).slice(0, MAX_REASONS) : [],
      presentSha256: standing.sha256,
      reproduction: holdings.project.index.lastReproduction(path, sha256)?.verdict ?? null,
      run: run?.id ?? null,
      command: run?.command ?? null,
      inputs: run?.inputs.map((input) => input.path) ?? [],
      environment: (run && environmentSummary(run)) || null,
    });
  }
  return artifacts;
}

/** A file that was edited after its run stays changed, so recording it again hides nothing. */
function stateOf({ sha256, state }: FileStanding, pinned: string): Artifact['state'] {
  if (sha256 === null) return 'missing';
  return sha256 !== pinned || state === 'modified' ? 'changed' : state;
}

function makerOf(holdings: Holdings, path: string, sha256: string): Run | undefined {
  const sql = "SELECT run FROM sightings WHERE path = ? AND sha256 = ? AND source = 'run' ORDER BY time DESC";
  return holdings.run(holdings.project.index.get<{ run: string }>(sql, path, sha256)?.run);
}

export interface StudyEnvironment {
  summary: string;
  host: string | null;
  branch: string | null;
  packages: string[];
  runs: string[];
}

/** The distinct environments of the runs behind the results and the artifacts. None holds a variable. */
export function environmentsOf(holdings: Holdings, artifacts: Artifact[]): StudyEnvironment[] {
  const ids = [...holdings.all('experimentResult', 'computeResult', 'test'), ...artifacts].map(
    ({ run }) => run,
  );
  const runs = [...new Set(ids)].flatMap((id) => holdings.run(id ?? undefined) ?? []);
  const described = runs.flatMap((run) => {
    const { id, environment, machine } = run;
    if (!environment) return [];
    const packages = environment.packages.map(({ name, version }) => `${name} ${version}`);
    const branch = environment.git?.branch ?? null;
    return { id, facts: { summary: environmentSummary(run), host: machine?.name ?? null, branch, packages } };
  });
  return [...Map.groupBy(described, ({ facts }) => JSON.stringify(facts)).values()].flatMap((alike) =>
    alike.slice(0, 1).map(({ facts }) => ({ ...facts, runs: alike.map(({ id }) => id) })),
  );
}
