import type { BrowserContext, Page } from 'playwright-core';
import type { BrowserMode } from '../../shared/domain/browser.ts';

export const VIEWPORT = { width: 1280, height: 800 };

export interface Transfer {
  url: string;
  /** The address of the page that began it. */
  page: string;
  name: string;
  /** Resolves to the whole file, or to nothing if it broke off. */
  finished: Promise<string | undefined>;
  /** Stops it, and removes any copy that is ours. */
  discard: () => Promise<void>;
}

/** As a browser tells of it. */
export type BareTransfer = Omit<Transfer, 'page'>;

/** A running browser, whoever started it. */
export interface Connection extends AsyncDisposable {
  mode: BrowserMode;
  /** Where one conversation opens its tabs. */
  place: () => Promise<{ context: BrowserContext; leave?: () => Promise<void> }>;
  /** `frameId` is that of the page's main frame. */
  onDownload: (page: Page, frameId: string, listener: (transfer: BareTransfer) => void) => void;
  onClosed: (listener: () => void) => void;
}
