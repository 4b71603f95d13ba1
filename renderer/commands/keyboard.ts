import { t } from 'i18next';
import { useEffect } from 'react';
import { useTranslation } from 'react-i18next';
import type { NativeMenu } from '../../shared/native.ts';
import { bridge } from '../host/native.ts';
import { bindingsOf, IS_MAC, type OwnShortcuts, shortcutsOf, useOwnShortcuts } from './bindings.ts';
import type { Command } from './command.ts';
import { showFailure } from './failure.ts';
import { PALETTE_COMMANDS, usePalette } from './palette.ts';
import { COMMANDS, commandWithId, MENUS } from './registry.ts';
import { isAvailable, runCommand } from './run.ts';
import { isShellKey, readingsOf } from './shortcuts.ts';

/** A dialog or a menu is open, or a shortcut is being chosen. */
const KEEPS_KEYBOARD = '[role=dialog][data-state], [role=menu][data-state], [data-records-keys]';

function mayRun(command: Command): boolean {
  if (usePalette.getState().mode) return PALETTE_COMMANDS.includes(command);
  return !document.activeElement?.closest(KEEPS_KEYBOARD) && isAvailable(command);
}

function commandFor(event: KeyboardEvent, bindings: Map<string, Command[]>): Command | undefined {
  const isInTerminal = Boolean(document.activeElement?.closest('.xterm'));
  const shortcut = readingsOf(event, IS_MAC).find((reading) => bindings.has(reading)) ?? '';
  const isForShell = isInTerminal && isShellKey(shortcut);
  return bindings.get(shortcut)?.find((command) => (command.outranksShell || !isForShell) && mayRun(command));
}

function nativeMenus(own: OwnShortcuts): NativeMenu[] {
  return MENUS.map(({ id, sections }) => ({
    id,
    label: t(`commands.menus.${id}`),
    sections: sections.map((commands) =>
      commands.map((command) => ({
        id: command.id,
        label: command.menuTitle?.() ?? command.title(),
        shortcut: shortcutsOf(command, own)[0],
      })),
    ),
  }));
}

/** Runs commands from the keyboard, and from the desktop's menu. */
export function useCommands(): void {
  const own = useOwnShortcuts();
  useEffect(() => {
    const bindings = bindingsOf(COMMANDS, own);
    const onKeyDown = (event: KeyboardEvent): void => {
      // A browser that fills in a form sends a `keydown` with no key.
      const command = event.key ? commandFor(event, bindings) : undefined;
      if (!command) return;
      event.preventDefault();
      event.stopPropagation();
      runCommand(command);
    };
    // Before the editor and the terminal, which would each take the key.
    addEventListener('keydown', onKeyDown, { capture: true });
    return () => removeEventListener('keydown', onKeyDown, { capture: true });
  }, [own]);
  const { language } = useTranslation().i18n;
  useEffect(() => void bridge?.setMenus(nativeMenus(own)).catch(showFailure), [own, language]);
  useEffect(
    () =>
      bridge?.onCommand((id) => {
        if (mayRun(commandWithId(id))) runCommand(commandWithId(id));
      }),
    [],
  );
}
