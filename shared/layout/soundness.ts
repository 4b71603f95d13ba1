import {
  FIRST_SCREEN,
  type Layout,
  MAX_DEPTH,
  MAX_PANES,
  MAX_SCREENS,
  MAX_STATE_LENGTH,
  MAX_STATE_LEVELS,
  type Pane,
  type Screen,
} from '../domain/layout.ts';
import { Problem } from '../problems/problem.ts';
import { depthOf, insert, keepPanes } from './tiles.ts';

function soundScreen(screen: Screen, takenPanes: Set<string>): Screen {
  const own = Object.entries(screen.panes).filter(([paneId]) => !takenPanes.has(paneId));
  const unplaced = new Set(own.map(([paneId]) => paneId));
  for (const paneId of unplaced) takenPanes.add(paneId);
  const maximised = screen.maximised && unplaced.has(screen.maximised) ? screen.maximised : undefined;
  let arrangement = keepPanes(screen.arrangement, (paneId) => unplaced.delete(paneId));
  for (const paneId of unplaced) arrangement = insert(arrangement, paneId, { side: 'centre' });
  return { ...screen, panes: Object.fromEntries(own), arrangement, maximised };
}

/** Sees to it that there is a Screen, that no id is used twice, and that each pane is in exactly one stack. */
export function withSoundScreens(layout: Layout): Layout {
  const takenPanes = new Set<string>();
  const screens = layout.screens
    .filter((screen, index, all) => all.findIndex(({ id }) => id === screen.id) === index)
    .map((screen) => soundScreen(screen, takenPanes));
  return { ...layout, screens: screens.length > 0 ? screens : [FIRST_SCREEN] };
}

function isDeeperThan(value: unknown, levels: number): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return levels === 0 || Object.values(value).some((inner) => isDeeperThan(inner, levels - 1));
}

export function nestsTooDeeply({ state }: Pane): boolean {
  return isDeeperThan(state, MAX_STATE_LEVELS);
}

export function checkLimits({ screens, closedScreens, closedPanes }: Layout): void {
  if (screens.length > MAX_SCREENS) throw new Problem('tooManyScreens', { limit: MAX_SCREENS });
  const panes = screens.flatMap((screen) => Object.values(screen.panes));
  if (panes.length > MAX_PANES) throw new Problem('tooManyPanes', { limit: MAX_PANES });
  if (screens.some(({ arrangement }) => depthOf(arrangement) > MAX_DEPTH)) {
    throw new Problem('splitTooDeep', { limit: MAX_DEPTH });
  }
  const closed = [
    ...closedScreens.flatMap(({ screen }) => Object.values(screen.panes)),
    ...closedPanes.map(({ pane }) => pane),
  ];
  const deep = [...panes, ...closed].find(nestsTooDeeply);
  if (deep) {
    const detail = `the state of a ${deep.kind} pane is nested more than ${MAX_STATE_LEVELS} deep`;
    throw new Problem('invalidInput', { detail });
  }
  const large = panes.find(({ state }) => JSON.stringify(state).length > MAX_STATE_LENGTH);
  if (large) throw new Problem('paneStateTooLarge', { kind: large.kind, limit: MAX_STATE_LENGTH });
}
