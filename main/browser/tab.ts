import type { CDPSession, Dialog, Page } from 'playwright-core';
import type { BrowserTab } from '../../shared/domain/browser.ts';
import { oneLine } from '../sources/plain-text.ts';
import type { Connection, Transfer } from './connection.ts';

const MAX_TITLE_LENGTH = 200;
const DISPOSITION = /^content-disposition$/i;

interface Paused {
  requestId: string;
  request: { url: string };
  responseStatusCode?: number;
  responseHeaders?: { name: string; value: string }[];
}

function headerIn(headers: Paused['responseHeaders'], wanted: RegExp): string {
  return headers?.find(({ name }) => wanted.test(name))?.value ?? '';
}

function isShownFile(headers: Paused['responseHeaders']): boolean {
  return (
    !/html/i.test(headerIn(headers, /^content-type$/i)) &&
    /^(?:inline|$)/i.test(headerIn(headers, DISPOSITION))
  );
}

export interface TabWatcher {
  /** Holds up each request for a document, redirects included. */
  mayLoad: (tab: Tab, address: string, isTop: boolean) => Promise<boolean>;
  onChange: (tab: Tab) => void;
  onDownload: (tab: Tab, transfer: Transfer) => void;
}

export function ignore(): undefined {
  return undefined;
}

/** One page, and what is known of it without asking it, since a page can hang. */
export class Tab {
  readonly id: string;
  readonly page: Page;
  /** It is the user's, and so is never closed. */
  readonly isGiven: boolean;
  dialog: Dialog | undefined;
  /** Of the document in front. */
  status = 200;
  /** While set, a PDF or a text that the browser would show is downloaded instead. */
  savesFiles = false;
  /** What was last read of it, by kind, so that later parts fit the first. */
  readonly readings = new Map<string, string[]>();
  #title = '';
  #session: CDPSession | undefined;
  #watcher: TabWatcher | undefined;

  constructor(id: string, page: Page, isGiven: boolean) {
    this.id = id;
    this.page = page;
    this.isGiven = isGiven;
  }

  get summary(): BrowserTab {
    return { id: this.id, url: this.page.url(), title: this.#title };
  }

  async watch(connection: Connection, watcher: TabWatcher): Promise<void> {
    const { page } = this;
    this.#watcher = watcher;
    page.on('dialog', (dialog) => this.#setDialog(dialog));
    page.on('framenavigated', () => this.#watcher?.onChange(this));
    page.on('load', () => void this.readTitle().catch(ignore));
    page.on('crash', () => void this.release());
    const session = (this.#session = await page.context().newCDPSession(page));
    const { targetId: top } = (await session.send('Target.getTargetInfo')).targetInfo;
    connection.onDownload(page, top, (transfer) => this.#watcher?.onDownload(this, transfer));
    // Playwright's own routing is not asked about redirects.
    session.on('Fetch.requestPaused', (paused) => {
      void this.#resume(session, paused, paused.frameId === top).catch(ignore);
    });
    const stages = ['Request', 'Response'] as const;
    await session.send('Fetch.enable', {
      patterns: stages.map((requestStage) => ({ resourceType: 'Document' as const, requestStage })),
    });
    // The user of a window can answer there.
    session.on('Page.javascriptDialogClosed', () => this.#setDialog(undefined));
    void session
      .send('Page.enable')
      .then(() => this.readTitle())
      .catch(ignore);
  }

  async readTitle(): Promise<void> {
    const title = oneLine(await this.page.title()).slice(0, MAX_TITLE_LENGTH);
    if (title === this.#title) return;
    this.#title = title;
    this.#watcher?.onChange(this);
  }

  async answer(accept: boolean, text?: string): Promise<void> {
    const { dialog } = this;
    this.#setDialog(undefined);
    await (accept ? dialog?.accept(text) : dialog?.dismiss());
  }

  /** Ends a load that hangs, and a script that does. */
  interrupt(): void {
    void this.#session?.send('Page.stopLoading').catch(ignore);
    if (!this.isGiven) void this.#session?.send('Runtime.terminateExecution').catch(ignore);
  }

  async release(): Promise<void> {
    this.#watcher = undefined;
    await (this.isGiven ? this.#session?.detach() : this.page.close())?.catch(ignore);
  }

  async #resume(session: CDPSession, paused: Paused, isTop: boolean): Promise<unknown> {
    const { requestId, request, responseStatusCode: responseCode, responseHeaders } = paused;
    if (!responseCode && !(await this.#watcher?.mayLoad(this, request.url, isTop))) {
      return await session.send('Fetch.failRequest', { requestId, errorReason: 'Aborted' });
    }
    if (isTop && responseCode) this.status = responseCode;
    if (isTop && responseCode === 200 && this.savesFiles && isShownFile(responseHeaders)) {
      const others = responseHeaders?.filter(({ name }) => !DISPOSITION.test(name)) ?? [];
      const named = headerIn(responseHeaders, DISPOSITION).replace(/^inline/i, '');
      const saved = { name: 'Content-Disposition', value: `attachment${named}` };
      return await session.send('Fetch.continueResponse', {
        requestId,
        responseCode,
        responseHeaders: [...others, saved],
      });
    }
    return await session.send('Fetch.continueRequest', { requestId });
  }

  #setDialog(dialog: Dialog | undefined): void {
    this.dialog = dialog;
    this.#watcher?.onChange(this);
  }
}
