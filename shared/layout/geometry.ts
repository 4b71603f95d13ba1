import type { Edge, Stack, Tile } from '../domain/layout.ts';
import { directionOf, isLeading } from './tiles.ts';

export interface Box {
  left: number;
  top: number;
  width: number;
  height: number;
}

const UNIT: Box = { left: 0, top: 0, width: 1, height: 1 };
const TOUCHING = 1e-6;
const AXES = {
  row: { start: 'left', length: 'width' },
  column: { start: 'top', length: 'height' },
} as const;

/** Where each stack lies, as fractions of the Screen. */
export function boxesOf(tile: Tile | null, box = UNIT): (Box & { stack: Stack })[] {
  if (!tile) return [];
  if (tile.type === 'stack') return [{ ...box, stack: tile }];
  const { start, length } = AXES[tile.type];
  let position = box[start];
  return tile.children.flatMap((child) => {
    const inner = { ...box, [start]: position, [length]: (box[length] * child.size) / 100 };
    position += inner[length];
    return boxesOf(child, inner);
  });
}

/** The stack that shares most of that edge with the pane's own. */
export function neighbourOf(root: Tile | null, paneId: string, edge: Edge): Stack | undefined {
  const boxes = boxesOf(root);
  const own = boxes.find(({ stack }) => stack.panes.includes(paneId));
  if (!own) return undefined;
  const along = AXES[directionOf(edge)];
  const across = along === AXES.row ? AXES.column : AXES.row;
  const gap = (first: Box, second: Box): number =>
    second[along.start] - first[along.start] - first[along.length];
  const overlap = (box: Box): number =>
    Math.min(box[across.start] + box[across.length], own[across.start] + own[across.length]) -
    Math.max(box[across.start], own[across.start]);
  return boxes
    .filter((box) => Math.abs(isLeading(edge) ? gap(box, own) : gap(own, box)) < TOUCHING)
    .filter((box) => overlap(box) > TOUCHING)
    .toSorted((first, second) => overlap(second) - overlap(first))[0]?.stack;
}
