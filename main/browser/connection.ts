import type { BrowserContext, Page } from 'playwright-core';
import type { BrowserMode } from '../../shared/domain/browser.ts';

export const VIEWPORT = { width: 1280, height: 800 };

export interface Transfer {
  url: string;
  name: string;
  /** Resolves to the whole file, or to nothing if it broke off. */
  finished: Promise<string | undefined>;
  /** Stops it, and removes any copy that is ours. */
  discard: () => Promise<void>;
}

/** A running browser, whoever started it. */
export interface Connection extends AsyncDisposable {
  mode: BrowserMode;
  /** Where one conversation opens its tabs. */
  place: () => Promise<{ context: BrowserContext; leave?: () => Promise<void> }>;
  /** `frameId` is that of the page's main frame. */
  onDownload: (page: Page, frameId: string, listener: (transfer: Transfer) => void) => void;
  onClosed: (listener: () => void) => void;
}
