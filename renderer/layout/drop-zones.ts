import { type Edge, EDGES, type Place, type Stack, type Tile } from '../../shared/domain/layout.ts';
import type { Box } from '../../shared/layout/geometry.ts';
import { countAlong, directionOf, stacksIn } from '../../shared/layout/tiles.ts';
import { tabElementId } from './drawn.ts';

/** This near the dock's rim, in pixels, a pane goes along the whole of that side. */
const RIM = 14;
/** This near a stack's edge, as a fraction of it, a pane splits it. */
const MARGIN = 0.28;
const CARET_WIDTH = 3;

interface Point {
  x: number;
  y: number;
}

export interface DropZone {
  place: Place;
  /** In the viewport. */
  preview: Box;
}

function boxOf(element: Element | null | undefined): Box {
  const { left = 0, top = 0, width = 0, height = 0 } = element?.getBoundingClientRect() ?? {};
  return { left, top, width, height };
}

function distancesIn({ left, top, width, height }: Box, { x, y }: Point): Record<Edge, number> {
  return { left: x - left, right: left + width - x, top: y - top, bottom: top + height - y };
}

function slice(box: Box, edge: Edge, fraction: number): Box {
  const [width, height] = [box.width * fraction, box.height * fraction];
  return {
    left: { ...box, width },
    right: { ...box, width, left: box.left + box.width - width },
    top: { ...box, height },
    bottom: { ...box, height, top: box.top + box.height - height },
  }[edge];
}

function tabOf(paneId: string): Element | null | undefined {
  return document.getElementById(tabElementId(paneId))?.closest('.lm_tab');
}

function amongTabs({ panes, active }: Stack, { x }: Point): DropZone {
  const tabs = panes.map((paneId) => ({ paneId, ...boxOf(tabOf(paneId)) }));
  const next = tabs.find(({ left, width }) => x < left + width / 2);
  const { left, top, width, height } = next ?? (tabs.at(-1) as Box);
  return {
    place: { beside: active, side: 'centre', before: next?.paneId },
    preview: { left: left + (next ? 0 : width), top, width: CARET_WIDTH, height },
  };
}

/** What dropping at a point of the dock would do. `isDragged` names the tab that is being moved, if one is. */
export function dropZoneAt(
  tile: Tile | null,
  dock: Element,
  point: Point,
  isDragged: (paneId: string) => boolean,
): DropZone {
  const whole = boxOf(dock);
  const stacks = stacksIn(tile).map((stack) => ({
    stack,
    box: boxOf(tabOf(stack.active)?.closest('.lm_stack')),
  }));
  // The slack covers the dividers.
  const under = stacks.find(({ box }) => Math.min(...Object.values(distancesIn(box, point))) >= -1);
  if (!tile || !under) return { place: { side: 'centre' }, preview: whole };
  const { stack, box } = under;
  const distances = distancesIn(box, point);
  if (distances.top < boxOf(tabOf(stack.active)).height) return amongTabs(stack, point);

  const rim = EDGES.find((edge) => distancesIn(whole, point)[edge] < RIM);
  if (rim && stacks.length > 1) {
    return { place: { side: rim }, preview: slice(whole, rim, 1 / (countAlong(tile, directionOf(rim)) + 1)) };
  }
  const depth = (edge: Edge): number =>
    distances[edge] / (directionOf(edge) === 'row' ? box.width : box.height);
  const edge = EDGES.reduce((nearest, other) => (depth(other) < depth(nearest) ? other : nearest));
  return depth(edge) < MARGIN && !stack.panes.every(isDragged)
    ? { place: { beside: stack.active, side: edge }, preview: slice(box, edge, 1 / 2) }
    : { place: { beside: stack.active, side: 'centre' }, preview: box };
}
