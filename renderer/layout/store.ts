import { create } from 'zustand';
import { EMPTY_LAYOUT, type Layout, type Pane, type Screen } from '../../shared/domain/layout.ts';
import { changePaneState } from '../../shared/layout/panes.ts';
import { activeScreenOf, visibleTile } from '../../shared/layout/screens.ts';
import { checkLimits } from '../../shared/layout/soundness.ts';
import { stackHolding, stacksIn } from '../../shared/layout/tiles.ts';
import { showFailure } from '../commands/failure.ts';

export { activeScreenOf };

/** It is applied again to the host's layout, which another window or the CLI may have changed meanwhile. */
export type LayoutChange = (layout: Layout) => Layout;

const PANES_REMEMBERED = 100;

interface LayoutState {
  /** As this window shows it: the active Screen, the project and the sidebar are its own. */
  layout: Layout;
  /** In `layout` already, but not yet with the host. */
  unsaved: LayoutChange[];
  /** Always in sight, and null only on an empty Screen. */
  focusedPane: string | null;
  /** The panes that have had the focus, latest first. */
  recentPanes: string[];
  /** A new object each time that a person goes to a pane, even the focused one. */
  summons: { paneId: string; anchor?: string } | null;
  /** Why the layout could not be read or saved. */
  failure: unknown;
}

export const useLayout = create<LayoutState>(() => ({
  layout: EMPTY_LAYOUT,
  unsaved: [],
  focusedPane: null,
  recentPanes: [],
  summons: null,
  failure: null,
}));

export function currentScreen(): Screen {
  return activeScreenOf(useLayout.getState().layout);
}

export function panesInSight(screen: Screen): string[] {
  return stacksIn(visibleTile(screen)).map(({ active }) => active);
}

/** If the pane to focus is out of sight, the focus stays in its stack, or else goes back to where it was before. */
export function showLayout(layout: Layout, wanted = useLayout.getState().focusedPane): void {
  const { recentPanes, summons } = useLayout.getState();
  const inSight = panesInSight(activeScreenOf(layout));
  const fellows = [activeScreenOf(layout), currentScreen()].flatMap(
    ({ arrangement }) => stackHolding(arrangement, wanted)?.panes ?? [],
  );
  const focusedPane = [...fellows, ...recentPanes, ...inSight].find((id) => inSight.includes(id)) ?? null;
  useLayout.setState({
    layout,
    focusedPane,
    // A pane that is still loading must not take the keyboard from one that was chosen since.
    summons: summons?.paneId === focusedPane || summons?.anchor ? summons : null,
    recentPanes: focusedPane
      ? [...new Set([focusedPane, ...recentPanes])].slice(0, PANES_REMEMBERED)
      : recentPanes,
  });
}

/** Shows the change at once, and has it saved. One that would pass a limit is explained instead. */
export function changeLayout(change: LayoutChange, paneToFocus?: string): void {
  const { layout, unsaved } = useLayout.getState();
  const changed = change(layout);
  try {
    checkLimits(changed);
  } catch (refusal) {
    return showFailure(refusal);
  }
  showLayout(changed, paneToFocus);
  if (changed !== layout) useLayout.setState({ unsaved: [...unsaved, change] });
}

export function updateLayout(change: Partial<Pick<Layout, 'activeProject' | 'sidebar' | 'notice'>>): void {
  changeLayout((layout) => ({ ...layout, ...change }));
}

export function updateSidebar(change: Partial<Layout['sidebar']>): void {
  updateLayout({ sidebar: { ...useLayout.getState().layout.sidebar, ...change } });
}

export function updatePaneState(paneId: string, change: Pane['state']): void {
  changeLayout((layout) => changePaneState(layout, paneId, change));
}
