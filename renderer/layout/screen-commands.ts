import { t } from 'i18next';
import { Pencil, Plus, Undo2, X } from 'lucide-react';
import { create } from 'zustand';
import { newId } from '../../shared/domain/common.ts';
import type { Screen } from '../../shared/domain/layout.ts';
import { closeScreen, moveScreen, reopenScreen, screenHolding } from '../../shared/layout/screens.ts';
import type { Command } from '../commands/command.ts';
import { destinationOn, movePane, openScreen, showScreen, summonFocused } from './commands.ts';
import { paneCommand } from './pane-commands.ts';
import { changeLayout, currentScreen, useLayout } from './store.ts';

const NUMBERED_SCREENS = 9;

export const useRenaming = create<{ screenId: string | null }>(() => ({ screenId: null }));

function screens(): Screen[] {
  return useLayout.getState().layout.screens;
}

function position(): number {
  return screens().indexOf(currentScreen());
}

function screenBeside(step: number): string {
  return (screens().at((position() + step) % screens().length) as Screen).id;
}

function sendPaneTo(paneId: string, screenId: string): void {
  const pane = screenHolding(useLayout.getState().layout, paneId)?.panes[paneId];
  if (pane) movePane(paneId, destinationOn(screenId, pane));
}

export function sendFocusedPaneTo(screenId: string): void {
  sendPaneTo(useLayout.getState().focusedPane ?? '', screenId);
}

export function removeScreen(screenId: string): void {
  const spareId = newId('scr');
  changeLayout((layout) => closeScreen(layout, screenId, spareId));
  summonFocused();
}

export const sendToNewScreen = paneCommand({
  id: 'pane.toNewScreen',
  title: () => t('screens.sendToNew'),
  run: ({ paneId }) => sendPaneTo(paneId, openScreen()),
});

export const newScreen: Command = {
  id: 'screen.new',
  title: () => t('screens.new'),
  icon: Plus,
  keys: ['Mod+T', 'Mod+Alt+S'],
  run: () => openScreen(),
};

export const reopenClosedScreen: Command = {
  id: 'screen.reopen',
  title: () => t('screens.reopen'),
  icon: Undo2,
  isAvailable: () => useLayout.getState().layout.closedScreens.length > 0,
  run() {
    const screenId = useLayout.getState().layout.closedScreens.at(-1)?.screen.id ?? '';
    showScreen(screenId, (layout) => reopenScreen(layout, screenId));
  },
};

const TURNS = [
  { way: 'previous', step: -1, key: 'PageUp', suffix: 'Previous' },
  { way: 'next', step: 1, key: 'PageDown', suffix: 'Next' },
] as const;

/** For the Screen that is shown. */
export const SCREEN_MENU: Command[] = [
  {
    id: 'screen.rename',
    title: () => t('screens.rename'),
    icon: Pencil,
    run: () => useRenaming.setState({ screenId: currentScreen().id }),
  },
  ...TURNS.map(({ way, step, suffix }) => ({
    id: `screen.swapWith${suffix}`,
    title: () => t(`screens.reorder.${way}`),
    isAvailable: () => screens()[position() + step] !== undefined,
    run() {
      const [screenId, index] = [currentScreen().id, position() + step];
      changeLayout((layout) => moveScreen(layout, screenId, index));
    },
  })),
  {
    id: 'screen.close',
    title: () => t('screens.close'),
    icon: X,
    run: () => removeScreen(currentScreen().id),
  },
  reopenClosedScreen,
];

export const SEND_COMMANDS: Command[] = [
  ...TURNS.map(({ way, step, key, suffix }) =>
    paneCommand({
      id: `pane.to${suffix}Screen`,
      title: () => t(`screens.send.${way}`),
      keys: [`Mod+Alt+Shift+${key}`],
      when: () => screens().length > 1,
      run: ({ paneId }) => sendPaneTo(paneId, screenBeside(step)),
    }),
  ),
  sendToNewScreen,
];

export const SWITCH_COMMANDS: Command[] = [
  ...TURNS.map(({ way, step, key }) => ({
    id: `screen.${way}`,
    title: () => t(`screens.${way}`),
    keys: [`Mod+Alt+${key}`],
    isAvailable: () => screens().length > 1,
    run: () => showScreen(screenBeside(step)),
  })),
  ...Array.from({ length: NUMBERED_SCREENS }, (_unused, index) => ({
    id: `screen.show${index + 1}`,
    title: () => t('screens.show', { number: index + 1 }),
    keys: [`Mod+${index + 1}`],
    isAvailable: () => index < screens().length,
    run: () => showScreen(screens()[index]?.id ?? ''),
  })),
];
