import type { Locator, Page } from 'playwright-core';
import { messageOf, Problem } from '../../shared/problems/problem.ts';
import { addressesAround, wasReplaced } from './frames.ts';
import type { Offer } from './offer.ts';
import type { Passwords } from './passwords.ts';
import { hostOf, offLimits, type Sites } from './sites.ts';
import type { Tab } from './tab.ts';
import type { TabSet } from './tab-set.ts';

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
  offer: Offer;
}

/** One call of a tool. It ends when its time is up, but the time that a person takes does not count. */
export class Step implements Surroundings, Disposable {
  readonly tabs: TabSet;
  readonly sites: Sites;
  readonly passwords: Passwords;
  readonly offer: Offer;
  readonly signal: AbortSignal;
  readonly #errand: Errand;
  readonly #ending = new AbortController();
  readonly #deadline: NodeJS.Timeout;
  readonly #asked = new Map<string, Promise<boolean>>();
  #waits = 0;

  constructor({ tabs, sites, passwords, offer }: Surroundings, errand: Errand) {
    this.tabs = tabs;
    this.sites = sites;
    this.passwords = passwords;
    this.offer = offer;
    this.#errand = errand;
    this.signal = AbortSignal.any([errand.signal, this.#ending.signal]);
    this.#deadline = setTimeout(() => {
      if (this.#waits > 0) return;
      this.end(new Problem('browserTooSlow', { what: errand.what, seconds: errand.seconds }));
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

  /**
   * Reads the tab in front, and again if it or its page is replaced meanwhile.
   * However the tab got to its site, that site must be approved.
   */
  async read<Value>(reading: (tab: Tab) => Value | Promise<Value>): Promise<Value> {
    for (;;) {
      this.signal.throwIfAborted();
      const tab = this.tabs.requireFront();
      if (tab.dialog) throw dialogProblem(tab);
      try {
        const [isOurs] = await Promise.all([isBenchtop(tab.page), this.passwords.gatherFrom(tab.page)]);
        if (isOurs) throw offLimits(hostOf(tab.page.url()));
        await this.admit(tab.page.url());
        const value = await reading(tab);
        if (tab === this.tabs.front) return value;
      } catch (error) {
        if (!wasReplaced(error)) throw error;
      }
    }
  }

  /** The tab in front, once it may be read and used. */
  tab(): Promise<Tab> {
    return this.read((tab) => tab);
  }

  /** An element of the last snapshot, and the address of the frame that holds it. A frame stands for its content. */
  async element(ref: string): Promise<{ locator: Locator; address: string }> {
    const locator = (await this.tab()).page.locator(`aria-ref=${ref}`);
    const [found] = await locator.elementHandles().catch(() => []);
    await using handle = found;
    const content = await handle?.contentFrame();
    const frame = content ?? (await handle?.ownerFrame());
    if (!frame) throw new Problem('browserRefStale', { ref });
    const addresses = addressesAround(frame);
    for (const address of addresses) await this.admit(address);
    return { locator: content?.locator(':root') ?? locator, address: addresses.findLast(hostOf) ?? '' };
  }

  [Symbol.dispose](): void {
    clearTimeout(this.#deadline);
    this.end(new Problem('browserClosed'));
  }
}

/** Through a tunnel or a proxy, Benchtop has addresses that it does not know. */
async function isBenchtop(page: Page): Promise<boolean> {
  return await page.evaluate<boolean>(
    `document.querySelector('meta[name=application-name]')?.content === 'Benchtop'`,
  );
}

export function dialogProblem({ dialog }: Tab): Problem {
  const type = dialog?.type() ?? '';
  const message = type === 'beforeunload' ? 'Leave this page? Changes may not be saved.' : dialog?.message();
  return new Problem('browserDialogOpen', { type, message: message?.slice(0, 1000) ?? '' });
}

/** Only the first line of Playwright's error is kept, since its log quotes the page's markup. */
export function explained(error: unknown): Problem {
  if (error instanceof Problem) return error;
  const [first = ''] = messageOf(error).split('\n');
  const network = /net::(\w+)/.exec(first)?.[1];
  if (network?.includes('_AUTH_')) return new Problem('browserWantsCredentials');
  if (network) return new Problem('browserPageUnreachable', { detail: network });
  if (/has been closed|crashed/i.test(first)) return new Problem('browserClosed');
  return new Problem('browserFailed', {
    detail: first.replace(/^[\w.]+: (?:Error: )?|\.$/g, '').slice(0, 200),
  });
}
