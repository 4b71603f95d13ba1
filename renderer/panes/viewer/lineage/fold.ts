import type { Lineage } from '../../../../shared/domain/lineage.ts';
import { Evidence } from '../../../../shared/domain/run.ts';

export type LineageNode = Lineage['nodes'][number];
export type Arrow = Lineage['edges'][number];

/** What is drawn as one box. `alike` holds parallel files or steps, and `stretch` the middle of a long chain. */
export interface Box {
  id: string;
  shape: 'single' | 'alike' | 'stretch';
  members: [LineageNode, ...LineageNode[]];
  /** Arrows lead to higher levels. */
  level: number;
}

export interface Diagram {
  boxes: Box[];
  arrows: Arrow[];
}

const MIN_ALIKE = 5;
/** A source that is read at more levels is drawn again at each, in place of arrows down the whole picture. */
const MAX_SOURCE_LEVELS = 3;
/** Around the start, the end and the file that was asked about. */
const LEVELS_KEPT = 4;
const MIN_STRETCH = 8;

export function diagramOf(lineage: Lineage, folded: boolean): Diagram {
  const whole = placeSources(lineage);
  return folded ? foldStretches(foldAlike(whole, lineage.focus), lineage.focus) : whole;
}

export function isStale(node: LineageNode): boolean {
  return node.kind === 'run' ? node.stale : node.state === 'stale';
}

export function holds({ members }: Box, nodeId: string): boolean {
  return members.some(({ id }) => id === nodeId);
}

/** The longest way to each node. An arrow that closes a circle counts for nothing. */
function levelsOf({ nodes, edges }: Lineage): Map<string, number> {
  const incoming = Map.groupBy(edges, ({ to }) => to);
  const levels = new Map<string, number>();
  const levelOf = (id: string): number => {
    const known = levels.get(id);
    if (known !== undefined) return known;
    levels.set(id, -1);
    const level = Math.max(-1, ...(incoming.get(id) ?? []).map(({ from }) => levelOf(from))) + 1;
    levels.set(id, level);
    return level;
  };
  for (const { id } of nodes) levelOf(id);
  return levels;
}

/** Puts each file that no run made just above the steps that read it. */
function placeSources(lineage: Lineage): Diagram {
  const levels = levelsOf(lineage);
  const outgoing = Map.groupBy(lineage.edges, ({ from }) => from);
  const made = new Set(lineage.edges.map(({ to }) => to));
  const diagram: Diagram = { boxes: [], arrows: [] };
  const add = (node: LineageNode, id: string, level: number, arrows: Arrow[]): void => {
    diagram.boxes.push({ id, shape: 'single', members: [node], level });
    diagram.arrows.push(...arrows.map((arrow) => ({ ...arrow, from: id })));
  };
  for (const node of lineage.nodes) {
    const arrows = outgoing.get(node.id) ?? [];
    const readers = Map.groupBy(arrows, ({ to }) => levels.get(to) ?? 0);
    if (made.has(node.id) || readers.size === 0) add(node, node.id, levels.get(node.id) ?? 0, arrows);
    else if (node.kind === 'run' || readers.size <= MAX_SOURCE_LEVELS) {
      add(node, node.id, Math.min(...readers.keys()) - 1, arrows);
    } else for (const [level, some] of readers) add(node, `${level} ${node.id}`, level - 1, some);
  }
  return diagram;
}

/** Works up from the results, so that whole parallel branches fold. One that differs in state stays apart. */
function foldAlike(diagram: Diagram, focus: string): Diagram {
  const outgoing = Map.groupBy(diagram.arrows, ({ from }) => from);
  const groupOf = new Map<string, string>();
  const likeness = (box: Box): string => {
    const [node] = box.members;
    if (node.id === focus) return box.id;
    const targets = new Set(outgoing.get(box.id)?.map(({ to }) => groupOf.get(to) ?? to));
    const look = node.kind === 'run' ? [node.status, node.stale] : [node.role, node.state];
    return JSON.stringify([box.level, look, [...targets].sort()]);
  };
  const levels = [...Map.groupBy(diagram.boxes, ({ level }) => level)].sort(([a], [b]) => b - a);
  for (const [, boxes] of levels) {
    for (const alike of Map.groupBy(boxes, likeness).values()) {
      if (alike.length >= MIN_ALIKE) for (const { id } of alike) groupOf.set(id, `alike ${alike[0]?.id}`);
    }
  }
  return merge(diagram, groupOf, 'alike');
}

function foldStretches(diagram: Diagram, focus: string): Diagram {
  const last = Math.max(...diagram.boxes.map(({ level }) => level));
  const asked = diagram.boxes.find((box) => holds(box, focus))?.level ?? last;
  // A changed file is the reason for what follows it, and stays in view.
  const changes = diagram.boxes.filter(
    ({ members: [node] }) => node.kind === 'file' && node.state === 'superseded',
  );
  const firstChanges = new Map(
    changes.toSorted((a, b) => b.level - a.level).map((box) => [box.members[0].id, box.level]),
  );
  const landmarks = [0, asked, last, ...firstChanges.values()].sort((a, b) => a - b);
  const groupOf = new Map<string, string>();
  for (const [index, landmark] of landmarks.entries()) {
    const from = landmark + LEVELS_KEPT + 1;
    const to = (landmarks[index + 1] ?? landmark) - LEVELS_KEPT;
    if (to - from < MIN_STRETCH) continue;
    for (const { id, level } of diagram.boxes) {
      if (level >= from && level < to) groupOf.set(id, `stretch ${from}`);
    }
  }
  return merge(diagram, groupOf, 'stretch');
}

/** An arrow that stands for several is as doubtful as the most doubtful of them. */
function merge({ boxes, arrows }: Diagram, groupOf: Map<string, string>, shape: Box['shape']): Diagram {
  const idOf = (id: string): string => groupOf.get(id) ?? id;
  const mergedBoxes = new Map<string, Box>();
  for (const box of boxes.toSorted((a, b) => a.level - b.level)) {
    const id = idOf(box.id);
    const group = mergedBoxes.get(id);
    if (group) group.members.push(...box.members.filter((node) => !group.members.includes(node)));
    else {
      mergedBoxes.set(id, id === box.id ? box : { id, shape, level: box.level, members: [...box.members] });
    }
  }
  const mergedArrows = new Map<string, Arrow>();
  for (const arrow of arrows) {
    const [from, to] = [idOf(arrow.from), idOf(arrow.to)];
    if (from === to) continue;
    const other = mergedArrows.get(`${from} ${to}`) ?? arrow;
    const evidence = Evidence.options.findLast(
      (known) => known === arrow.evidence || known === other.evidence,
    );
    const ambiguous = arrow.ambiguous || other.ambiguous;
    mergedArrows.set(`${from} ${to}`, { from, to, evidence: evidence ?? arrow.evidence, ambiguous });
  }
  return { boxes: [...mergedBoxes.values()], arrows: [...mergedArrows.values()] };
}
