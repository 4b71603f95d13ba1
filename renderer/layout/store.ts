import { create } from 'zustand';
import { EMPTY_LAYOUT, type Layout, type Pane, type Screen } from '../../shared/domain/layout.ts';

/** Where React draws a pane. The elements outlive every move. */
export interface Slot {
  body: HTMLElement;
  tabIcon: HTMLElement;
  /** A pane behind another is not drawn until it first comes forward. */
  seen: boolean;
}

interface LayoutState {
  layout: Layout;
  slots: Record<string, Slot>;
  focusedPane: string | null;
  /** A new object each time that a person opens a pane, even one that was open. */
  summons: { paneId: string; anchor?: string } | null;
  /** Why the layout could not be read or saved. */
  failure: unknown;
  /** The panes were kept, but their arrangement was unreadable. */
  rearranged: boolean;
}

const FIRST_SCREEN: Screen = { id: 'main', name: '', panes: {}, arrangement: null };

export const useLayout = create<LayoutState>(() => ({
  layout: EMPTY_LAYOUT,
  slots: {},
  focusedPane: null,
  summons: null,
  failure: null,
  rearranged: false,
}));

export function activeScreenOf({ screens, activeScreen }: Layout): Screen {
  return screens.find(({ id }) => id === activeScreen) ?? screens[0] ?? FIRST_SCREEN;
}

export function currentScreen(): Screen {
  return activeScreenOf(useLayout.getState().layout);
}

export function updateLayout(change: Partial<Layout>): void {
  useLayout.setState(({ layout }) => ({ layout: { ...layout, ...change } }));
}

export function updateSidebar(change: Partial<Layout['sidebar']>): void {
  updateLayout({ sidebar: { ...useLayout.getState().layout.sidebar, ...change } });
}

export function updateScreen(change: Partial<Screen>): void {
  const { screens } = useLayout.getState().layout;
  const screen = { ...currentScreen(), ...change };
  updateLayout({
    screens:
      screens.length > 0 ? screens.map((other) => (other.id === screen.id ? screen : other)) : [screen],
    activeScreen: screen.id,
  });
}

export function updatePaneState(paneId: string, change: Pane['state']): void {
  const { panes } = currentScreen();
  const pane = panes[paneId];
  if (pane) updateScreen({ panes: { ...panes, [paneId]: { ...pane, state: { ...pane.state, ...change } } } });
}
