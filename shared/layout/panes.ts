// Changes here and in screens.ts may meet a layout that has moved on, or that has them already. So each does nothing
// when its subject is gone, and adds nothing twice.
import {
  EMPTY_KIND,
  type Layout,
  MAX_CLOSED,
  type Pane,
  type Place,
  type Screen,
  type Tile,
} from '../domain/layout.ts';
import { activeScreenOf, changeScreen, screenHolding } from './screens.ts';
import { bringForward, insert, keepPanes, placeOf, stackHolding, withSizes } from './tiles.ts';

export interface Destination extends Place {
  screenId: string;
}

/** The pane that has this kind, and at least this state. */
export function findPane({ panes }: Screen, { kind, state }: Pane): string | undefined {
  return Object.entries(panes).find(
    ([, pane]) => pane.kind === kind && Object.keys(state).every((key) => pane.state[key] === state[key]),
  )?.[0];
}

function without(screen: Screen, paneId: string): Screen {
  const { [paneId]: _removed, ...panes } = screen.panes;
  const maximised =
    screen.maximised === paneId
      ? stackHolding(screen.arrangement, paneId)?.panes.find((other) => other !== paneId)
      : screen.maximised;
  return { ...screen, panes, maximised, arrangement: keepPanes(screen.arrangement, (id) => id !== paneId) };
}

function changeHolder(layout: Layout, paneId: string, change: (screen: Screen) => Screen): Layout {
  return changeScreen(layout, screenHolding(layout, paneId)?.id, change);
}

export function addPane(
  layout: Layout,
  paneId: string,
  pane: Pane,
  { screenId, ...place }: Destination,
): Layout {
  if (screenHolding(layout, paneId)) return layout;
  return changeScreen(layout, screenId, (screen) => {
    const arrangement = insert(screen.arrangement, paneId, place);
    const added = { ...screen, panes: { ...screen.panes, [paneId]: pane }, arrangement };
    const vacancy = stackHolding(arrangement, paneId)?.panes.find(
      (id) => screen.panes[id]?.kind === EMPTY_KIND,
    );
    return vacancy ? without(added, vacancy) : added;
  });
}

export function movePane(layout: Layout, paneId: string, destination: Destination): Layout {
  const source = screenHolding(layout, paneId);
  const pane = source?.panes[paneId];
  if (!pane || !layout.screens.some(({ id }) => id === destination.screenId)) return layout;
  const { beside: named, before } = destination;
  const beside =
    named === paneId ? stackHolding(source.arrangement, paneId)?.panes.find((id) => id !== paneId) : named;
  if ((named && !beside) || before === paneId) return layout;
  const lifted = changeScreen(layout, source.id, (screen) => without(screen, paneId));
  return revealPane(addPane(lifted, paneId, pane, { ...destination, beside }), paneId);
}

export function closePane(layout: Layout, paneId: string): Layout {
  const screen = screenHolding(layout, paneId);
  const pane = screen?.panes[paneId];
  if (!pane) return layout;
  const closed = changeScreen(layout, screen.id, () => without(screen, paneId));
  if (pane.kind === EMPTY_KIND) return closed;
  const entry = { paneId, pane, screenId: screen.id, place: placeOf(screen.arrangement, paneId) };
  return { ...closed, closedPanes: [...layout.closedPanes, entry].slice(-MAX_CLOSED) };
}

/** Puts it back where it was or, if that Screen is gone, on the active one. */
export function reopenPane(layout: Layout, paneId: string): Layout {
  const entry = layout.closedPanes.findLast((closed) => closed.paneId === paneId);
  if (!entry) return layout;
  const rest = { ...layout, closedPanes: layout.closedPanes.filter((closed) => closed.paneId !== paneId) };
  const screen = layout.screens.find(({ id }) => id === entry.screenId) ?? activeScreenOf(layout);
  return addPane(rest, paneId, entry.pane, { ...entry.place, screenId: screen.id });
}

/** Brings it to the front of its stack, which may be behind a maximised one. */
export function selectTab(layout: Layout, paneId: string): Layout {
  return changeHolder(layout, paneId, (screen) =>
    stackHolding(screen.arrangement, paneId)?.active === paneId
      ? screen
      : { ...screen, arrangement: bringForward(screen.arrangement, paneId) },
  );
}

/** Uncovers it on its Screen. */
export function revealPane(layout: Layout, paneId: string): Layout {
  return changeHolder(selectTab(layout, paneId), paneId, (screen) =>
    stackHolding(screen.arrangement, screen.maximised)?.panes.includes(paneId) === false
      ? { ...screen, maximised: undefined }
      : screen,
  );
}

export function setMaximised(layout: Layout, paneId: string, isMaximised: boolean): Layout {
  return changeHolder(layout, paneId, (screen) => ({
    ...screen,
    maximised: isMaximised ? paneId : undefined,
  }));
}

export function changePaneState(layout: Layout, paneId: string, change: Pane['state']): Layout {
  return changeHolder(layout, paneId, (screen) => {
    const pane = screen.panes[paneId] as Pane;
    if (Object.keys(change).every((key) => pane.state[key] === change[key])) return screen;
    return {
      ...screen,
      panes: { ...screen.panes, [paneId]: { ...pane, state: { ...pane.state, ...change } } },
    };
  });
}

export function resize(layout: Layout, screenId: string, sized: Tile): Layout {
  return changeScreen(layout, screenId, (screen) => ({
    ...screen,
    arrangement: screen.arrangement && withSizes(screen.arrangement, sized),
  }));
}
