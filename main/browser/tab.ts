import type { CDPSession, Dialog, Page } from 'playwright-core';
import type { BrowserTab } from '../../shared/domain/browser.ts';
import { settlesWithin } from '../host/waiting.ts';
import { oneLine } from '../sources/plain-text.ts';
import type { Connection, Transfer } from './connection.ts';
import { Traffic } from './traffic.ts';

const MAX_TITLE_LENGTH = 200;
const ANSWER_MS = 1000;
const POPUP_MS = 3000;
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
  onCrash: (tab: Tab) => void;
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
  readonly traffic: Traffic;
  dialog: Dialog | undefined;
  /** Of the document in front. */
  status = 200;
  /** While set, a PDF or a text that the browser would show is downloaded instead. */
  savesFiles = false;
  /** What was last read of it, by kind, so that later parts fit the first. */
  readonly readings = new Map<string, string[]>();
  /** Resolves when a tab that it has asked for has appeared, which is some time after the click. */
  opened: Promise<unknown> = Promise.resolve();
  #title = '';
  #session: CDPSession | undefined;
  #watcher: TabWatcher | undefined;

  constructor(id: string, page: Page, isGiven: boolean) {
    this.id = id;
    this.page = page;
    this.isGiven = isGiven;
    this.traffic = new Traffic(page);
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
    page.on('crash', () => {
      this.#watcher?.onCrash(this);
      void this.release();
    });
    const session = (this.#session = await page.context().newCDPSession(page));
    const { targetId: top } = (await session.send('Target.getTargetInfo')).targetInfo;
    connection.onDownload(page, top, (transfer) =>
      this.#watcher?.onDownload(this, { ...transfer, page: page.url() }),
    );
    // Playwright's own routing is not asked about redirects.
    session.on('Fetch.requestPaused', (paused) => {
      void this.#resume(session, paused, paused.frameId === top).catch(ignore);
    });
    const stages = ['Request', 'Response'] as const;
    await session.send('Fetch.enable', {
      patterns: stages.map((requestStage) => ({ resourceType: 'Document' as const, requestStage })),
    });
    session.on('Page.windowOpen', () => {
      this.opened = page.waitForEvent('popup', { timeout: POPUP_MS }).catch(ignore);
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

  async stopLoading(): Promise<void> {
    await this.#session?.send('Page.stopLoading').catch(ignore);
  }

  /** Ends a load that hangs, or else a script that does. A page that answers is left to finish what it is doing. */
  async unblock(): Promise<void> {
    const session = this.#session;
    if (!session || this.dialog) return;
    const answer = session.send('Runtime.evaluate', { expression: '0' });
    if (await settlesWithin(answer, ANSWER_MS)) return;
    void this.stopLoading();
    if (this.isGiven || (await settlesWithin(answer, ANSWER_MS))) return;
    void session.send('Runtime.terminateExecution').catch(ignore);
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
