import type { Locator, Page } from 'playwright-core';
import { messageOf, Problem } from '../../shared/problems/problem.ts';
import type { Passwords } from './passwords.ts';
import { hostOf, offLimits, type Sites } from './sites.ts';
import type { Tab } from './tab.ts';
import type { TabSet } from './tab-set.ts';
import type { Transfer } from './connection.ts';

/** Whoever a step is taken for. */
export interface Errand {
  /** Begins a sentence, if it takes too long. */
  what: string;
  seconds: number;
  signal: AbortSignal;
  allowsSite: (url: URL) => Promise<boolean>;
}

export interface Surroundings {
  tabs: TabSet;
  sites: Sites;
  passwords: Passwords;
}

/** One call of a tool. It ends when its time is up, but the time that a person takes does not count. */
export class Step implements Surroundings, Disposable {
  readonly tabs: TabSet;
  readonly sites: Sites;
  readonly passwords: Passwords;
  readonly signal: AbortSignal;
  /** Set while it waits for a download. */
  onDownload: ((transfer: Transfer) => void) | undefined;
  readonly #errand: Errand;
  readonly #ending = new AbortController();
  readonly #deadline: NodeJS.Timeout;
  readonly #asked = new Map<string, Promise<boolean>>();
  #waits = 0;

  constructor({ tabs, sites, passwords }: Surroundings, errand: Errand) {
    this.tabs = tabs;
    this.sites = sites;
    this.passwords = passwords;
    this.#errand = errand;
    this.signal = AbortSignal.any([errand.signal, this.#ending.signal]);
    this.#deadline = setTimeout(() => {
      if (this.#waits > 0) return;
      this.end(new Problem('browserTooSlow', { what: errand.what, seconds: errand.seconds }));
      tabs.front?.interrupt();
    }, errand.seconds * 1000);
  }

  /** For Playwright's calls, whose own clocks cannot pause. */
  get patience(): { timeout: number; signal: AbortSignal } {
    return { timeout: 0, signal: this.signal };
  }

  end(reason: unknown): void {
    this.#ending.abort(reason);
  }

  async untimed<Value>(work: Promise<Value>): Promise<Value> {
    this.#waits += 1;
    try {
      return await work;
    } finally {
      this.#waits -= 1;
      this.#deadline.refresh();
    }
  }

  async admit(address: string): Promise<void> {
    if (this.sites.isApproved(address)) return;
    const url = this.sites.check(address);
    if (!this.#asked.has(url.host)) this.#asked.set(url.host, this.untimed(this.#errand.allowsSite(url)));
    if (!(await this.#asked.get(url.host))) throw new Problem('browserSiteDenied', { host: url.host });
    this.sites.approve(address);
  }

  /** The tab in front, once it may be read and used. However it got to its site, that site must be approved. */
  async tab(): Promise<Tab> {
    const tab = this.tabs.requireFront();
    if (tab.dialog) throw dialogProblem(tab);
    await this.admit(tab.page.url());
    const [isOurs] = await Promise.all([isBenchtop(tab.page), this.passwords.gatherFrom(tab.page)]);
    if (isOurs) throw offLimits(hostOf(tab.page.url()));
    return tab;
  }

  /** An element of the last snapshot, and the address of the frame that holds it. */
  async element(ref: string): Promise<{ locator: Locator; address: string }> {
    const locator = (await this.tab()).page.locator(`aria-ref=${ref}`);
    const [found] = await locator.elementHandles().catch(() => []);
    await using handle = found;
    const frame = await handle?.ownerFrame();
    if (!frame) throw new Problem('browserRefStale', { ref });
    await this.admit(frame.url());
    return { locator, address: frame.url() };
  }

  [Symbol.dispose](): void {
    clearTimeout(this.#deadline);
    this.end(new Problem('browserHasNoTab'));
  }
}

/** Through a tunnel or a proxy, Benchtop has addresses that it does not know. */
async function isBenchtop(page: Page): Promise<boolean> {
  return await page.evaluate<boolean>(
    `document.querySelector('meta[name=application-name]')?.content === 'Benchtop'`,
  );
}

export function dialogProblem({ dialog }: Tab): Problem {
  const message = dialog?.message().slice(0, 1000) ?? '';
  return new Problem('browserDialogOpen', { type: dialog?.type() ?? '', message });
}

/** Only the first line of Playwright's error is kept, since its log quotes the page's markup. */
export function explained(error: unknown): Problem {
  if (error instanceof Problem) return error;
  const [first = ''] = messageOf(error).split('\n');
  const network = /net::(\w+)/.exec(first)?.[1];
  if (network) return new Problem('browserPageUnreachable', { detail: network });
  if (/has been closed|crashed/i.test(first)) return new Problem('browserHasNoTab');
  return new Problem('browserFailed', {
    detail: first.replace(/^[\w.]+: (?:Error: )?|\.$/g, '').slice(0, 200),
  });
}
