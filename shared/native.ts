import type { GatewayAddress } from './api/transport.ts';

/** What the preload offers as `window.benchtop`. A browser has none of it. */
export interface NativeBridge {
  gateway(): Promise<GatewayAddress>;
  /** Resolves to null when the dialog is cancelled. */
  chooseFolder(): Promise<string | null>;
  reveal(absolutePath: string): Promise<void>;
  /** Opens an http, https or mailto link in the user's own browser. */
  openLink(url: string): Promise<void>;
  notify(notice: { title: string; body: string }): Promise<void>;
  pathOfFile(file: File): string;
}
