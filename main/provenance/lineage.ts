import type { Lineage } from '../../shared/domain/lineage.ts';
import { isCode } from '../runs/scope.ts';
import { ancestry, Graph, type Step } from './graph.ts';
import type { ProjectRecords } from './store/project-records.ts';
import type { Sighting } from './store/record-index.ts';
import { knownFile } from './trace.ts';

type Node = Lineage['nodes'][number];
type Version = { path: string; sha256: string | null };

/** The runs and file versions behind a file, then the present results that were made from it. */
export async function lineageOf(records: ProjectRecords, typed: string, limit: number): Promise<Lineage> {
  const file = knownFile(records, typed);
  const graph = new Graph(records);
  const nodes = new Map<string, Node>();
  const edges = new Map<string, Lineage['edges'][number]>();
  let truncated = false;

  const hasRoom = (id: string): boolean => {
    const room = nodes.has(id) || nodes.size < limit;
    truncated ||= !room;
    return room;
  };
  const addFile = async (version: Version): Promise<void> => {
    const id = idOf(version);
    if (nodes.has(id) || !hasRoom(id)) return;
    const now = await graph.standingOf(version.path);
    const { path, sha256 } = version;
    const state = now.sha256 === sha256 ? now.state : 'superseded';
    nodes.set(id, { kind: 'file', id, path, sha256, role: isCode(path) ? 'code' : 'data', state });
  };
  const connect = (edge: Lineage['edges'][number]): void => void edges.set(`${edge.from} ${edge.to}`, edge);
  const connectOutput = (step: Step, version: Version): void => {
    const output = step.run.outputs.find(({ path }) => path === version.path);
    if (output) {
      connect({
        from: step.run.id,
        to: idOf(version),
        evidence: output.evidence,
        ambiguous: output.ambiguous,
      });
    }
  };
  const addStep = async (step: Step): Promise<void> => {
    const { id, command, status } = step.run;
    if (nodes.has(id) || !hasRoom(id)) return;
    nodes.set(id, { kind: 'run', id, command, status, stale: step.causes.size > 0 });
    for (const { input, maker } of step.links) {
      await addFile(input);
      connect({ from: idOf(input), to: id, evidence: input.evidence, ambiguous: false });
      if (maker) connectOutput(maker, input);
    }
  };

  const focus = await graph.standingOf(file);
  await addFile(focus);
  if (focus.step) {
    connectOutput(focus.step, focus);
    for (const step of ancestry(focus.step)) await addStep(step);
  }
  const downstream = new Set([file]);
  for (const source of downstream) {
    for (const result of resultsOfReaders(records, source)) {
      if (truncated) break;
      const standing = await graph.standingOf(result);
      const link = standing.step?.links.find(({ input }) => input.path === source);
      if (!standing.step || !link || standing.sha256 === null) continue;
      await addStep(standing.step);
      await addFile(standing);
      connectOutput(standing.step, standing);
      downstream.add(result);
    }
  }
  return {
    focus: idOf(focus),
    nodes: [...nodes.values()],
    edges: [...edges.values()].filter(({ from, to }) => nodes.has(from) && nodes.has(to)),
    truncated,
  };
}

function idOf({ path, sha256 }: Version): string {
  return `${sha256}:${path}`;
}

function resultsOfReaders(records: ProjectRecords, file: string): string[] {
  const sql = `SELECT DISTINCT output.value ->> 'path' AS path
    FROM sightings JOIN runs ON runs.id = sightings.run, json_each(runs.run, '$.outputs') AS output
    WHERE sightings.source = 'read' AND sightings.path = ?`;
  return records.index.all<Sighting>(sql, file).map(({ path }) => path);
}
