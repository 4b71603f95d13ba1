import type { Edge, Place, Split, Stack, Tile } from '../domain/layout.ts';

const WHOLE = 100;
/** Resizing leaves each tile this much of an even share, so that none can be lost from sight. */
const LEAST_OF_EVEN = 0.2;

export function stackOf(panes: [string, ...string[]], size = WHOLE): Stack {
  return { type: 'stack', size, panes, active: panes[0] };
}

/** In reading order. */
export function stacksIn(tile: Tile | null): Stack[] {
  if (!tile) return [];
  return tile.type === 'stack' ? [tile] : tile.children.flatMap(stacksIn);
}

export function stackHolding(tile: Tile | null, paneId: string | null | undefined): Stack | undefined {
  return stacksIn(tile).find(({ panes }) => panes.includes(paneId ?? ''));
}

export function depthOf(tile: Tile | null): number {
  return !tile || tile.type === 'stack' ? 0 : 1 + Math.max(0, ...tile.children.map(depthOf));
}

export function directionOf(edge: Edge): Split['type'] {
  return edge === 'left' || edge === 'right' ? 'row' : 'column';
}

export function isLeading(edge: Edge): boolean {
  return edge === 'left' || edge === 'top';
}

/** How many tiles lie side by side at the top level. */
export function countAlong(tile: Tile, direction: Split['type']): number {
  return tile.type === direction ? tile.children.length : 1;
}

function scaled(tiles: Tile[], total: number): Tile[] {
  const sum = tiles.reduce((all, { size }) => all + size, 0);
  if (Math.abs(sum - total) < 1e-6) return tiles;
  return tiles.map((tile) => ({ ...tile, size: Math.min(WHOLE, (tile.size / sum) * total) }));
}

/** Drops what is empty, and merges a split into a parent of the same direction. */
function tidy(tile: Tile): Tile | null {
  if (tile.type === 'stack') return tile.panes.length > 0 ? tile : null;
  const children = tile.children
    .flatMap((child) => tidy(child) ?? [])
    .flatMap((child) => (child.type === tile.type ? scaled(child.children, child.size) : [child]));
  if (children.length > 1) return { ...tile, children: scaled(children, WHOLE) };
  return children[0] ? { ...children[0], size: tile.size } : null;
}

/** Replaces each stack, in reading order, and tidies the result. */
export function mapStacks(root: Tile | null, change: (stack: Stack) => Tile): Tile | null {
  const visit = (tile: Tile): Tile =>
    tile.type === 'stack' ? change(tile) : { ...tile, children: tile.children.map(visit) };
  return root && tidy({ ...visit(root), size: WHOLE });
}

/** Where the front tab goes, the one after it comes forward. */
export function keepPanes(root: Tile | null, isKept: (paneId: string) => boolean): Tile | null {
  return mapStacks(root, (stack) => {
    const panes = stack.panes.filter(isKept);
    const onwards = stack.panes.slice(Math.max(0, stack.panes.indexOf(stack.active)));
    return { ...stack, panes, active: onwards.find((id) => panes.includes(id)) ?? panes.at(-1) ?? '' };
  });
}

export function bringForward(root: Tile | null, paneId: string): Tile | null {
  return mapStacks(root, (stack) => (stack.panes.includes(paneId) ? { ...stack, active: paneId } : stack));
}

function split(tile: Tile, paneId: string, edge: Edge, share: number): Split {
  const pair = [{ ...tile, size: WHOLE - share }, stackOf([paneId], share)];
  return { type: directionOf(edge), size: tile.size, children: isLeading(edge) ? pair.toReversed() : pair };
}

/** A place beside a pane that is not there means the same side of the whole, or its first stack. */
export function insert(
  root: Tile | null,
  paneId: string,
  { beside, side, before, share }: Place,
): Tile | null {
  if (!root) return stackOf([paneId]);
  const target = stackHolding(root, beside) ?? (side === 'centre' ? stacksIn(root)[0] : undefined);
  if (!target && side !== 'centre') {
    return tidy(split(root, paneId, side, share ?? WHOLE / (countAlong(root, directionOf(side)) + 1)));
  }
  return mapStacks(root, (stack) => {
    if (stack !== target) return stack;
    if (side !== 'centre') return split(stack, paneId, side, share ?? WHOLE / 2);
    const index = before && stack.panes.includes(before) ? stack.panes.indexOf(before) : stack.panes.length;
    return { ...stack, panes: stack.panes.toSpliced(index, 0, paneId), active: paneId };
  });
}

/** The splits around a pane, innermost first, each with the position of the child that holds it. */
function ancestry(tile: Tile | null, paneId: string): { parent: Split; index: number }[] {
  if (!tile || tile.type === 'stack') return [];
  const index = tile.children.findIndex((child) => stackHolding(child, paneId));
  return index < 0 ? [] : [...ancestry(tile.children[index] ?? null, paneId), { parent: tile, index }];
}

/** Where to put a pane back, once it has been taken out. */
export function placeOf(root: Tile | null, paneId: string): Place {
  const { panes = [], size = WHOLE } = stackHolding(root, paneId) ?? {};
  const beside = panes.find((other) => other !== paneId);
  if (beside) return { beside, side: 'centre', before: panes[panes.indexOf(paneId) + 1] };
  const [around, ...further] = ancestry(root, paneId);
  if (!around) return { side: 'right' };
  const { parent, index } = around;
  const [leading, trailing] =
    parent.type === 'row' ? (['left', 'right'] as const) : (['top', 'bottom'] as const);
  const side = index === 0 ? leading : trailing;
  const neighbour = parent.children[index === 0 ? 1 : index - 1] as Tile;
  const isAtEnd = further.length === 0 && (index === 0 || index === parent.children.length - 1);
  if (isAtEnd) return { side, share: Math.min(size, WHOLE - 1) };
  return { beside: stacksIn(neighbour)[0]?.active, side };
}

/** Takes the sizes of a tree of the same shape. Any part that has been rearranged since keeps its own. */
export function withSizes(tile: Tile, sized: Tile | undefined): Tile {
  if (tile.type === 'stack' || sized?.type !== tile.type || sized.children.length !== tile.children.length) {
    return tile;
  }
  const least = (WHOLE / tile.children.length) * LEAST_OF_EVEN;
  const children = tile.children.map((child, index) => ({
    ...withSizes(child, sized.children[index]),
    size: Math.max(least, sized.children[index]?.size ?? least),
  }));
  return { ...tile, children: scaled(children, WHOLE) };
}

/** Sizes for `withSizes` that give a pane more room, or less, in the nearest split of that direction. */
export function grown(root: Tile, paneId: string, direction: Split['type'], percent: number): Tile {
  const around = ancestry(root, paneId).find(({ parent }) => parent.type === direction);
  const visit = (tile: Tile): Tile => {
    if (tile.type === 'stack') return tile;
    if (tile !== around?.parent) return { ...tile, children: tile.children.map(visit) };
    const given = percent / (tile.children.length - 1);
    const children = tile.children.map((child, index) => ({
      ...child,
      size: child.size + (index === around.index ? percent : -given),
    }));
    return { ...tile, children };
  };
  return visit(root);
}

export function evened(tile: Tile): Tile {
  if (tile.type === 'stack') return tile;
  const size = WHOLE / tile.children.length;
  return { ...tile, children: tile.children.map((child) => ({ ...evened(child), size })) };
}
