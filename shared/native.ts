import type { GatewayAddress } from './api/transport.ts';

/** One of the page's menus of commands, for the menu bar. */
export interface NativeMenu {
  id: string;
  label: string;
  /** A shortcut is written as `Ctrl+Meta+Alt+Shift+K`. */
  sections: { id: string; label: string; shortcut?: string }[][];
}

/** The channel on which the menu bar tells the page which command was chosen. */
export const COMMAND_CHANNEL = 'command';

/** What the preload offers as `window.benchtop`. A browser has none of it. */
export interface NativeBridge {
  gateway(): Promise<GatewayAddress>;
  /** Resolves to null when the dialog is cancelled. */
  chooseFolder(): Promise<string | null>;
  reveal(absolutePath: string): Promise<void>;
  /** Opens an http, https or mailto link in the user's own browser. */
  openLink(url: string): Promise<void>;
  notify(notice: { title: string; body: string }): Promise<void>;
  setMenus(menus: NativeMenu[]): Promise<void>;
  /** Listens to the menu bar, until the returned function is called. */
  onCommand(listener: (commandId: string) => void): () => void;
  pathOfFile(file: File): string;
}
