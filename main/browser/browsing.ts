import PQueue from 'p-queue';
import type { Browsing as State } from '../../shared/domain/browser.ts';
import { Problem } from '../../shared/problems/problem.ts';
import { Pulse } from '../host/pulse.ts';
import { untilAborted } from '../host/waiting.ts';
import { type Connection, type Transfer, VIEWPORT } from './connection.ts';
import { LiveView } from './live-view.ts';
import { Offer } from './offer.ts';
import { Passwords } from './passwords.ts';
import { type Gateway, Sites } from './sites.ts';
import { dialogProblem, type Errand, explained, Step, type Surroundings } from './step.ts';
import { ignore, type Tab } from './tab.ts';
import { TabSet } from './tab-set.ts';

const MAX_NOTICES = 5;
/** How long a page that is leaving for a new site waits for the next step, in which that can be approved. */
const LEAVING_MS = 60_000;

interface Setup {
  owner: string;
  projectId: string;
  connection: Connection;
  gateway: () => Gateway;
  onChange: () => void;
  /** Saves what a person downloads, and returns its path. */
  save: (from: Browsing, transfer: Transfer) => Promise<string>;
}

/** One conversation's use of the browser. Either its agent has the tabs, one step at a time, or a person does. */
export class Browsing implements Surroundings, AsyncDisposable {
  readonly tabs: TabSet;
  readonly sites: Sites;
  readonly passwords = new Passwords();
  readonly offer = new Offer();
  readonly view: LiveView;
  readonly #setup: Setup;
  readonly #steps = new PQueue({ concurrency: 1 });
  readonly #handedBack = new Pulse();
  /** A step has begun, or the holder has changed. */
  readonly #attended = new Pulse();
  /** What happened between steps. */
  readonly #notices = new Set<string>();
  #step: Step | undefined;
  #holder: State['holder'] = 'agent';
  #request: string | null = null;
  #downloaded: string | null = null;
  #notDownloaded: string | null = null;
  #lastUse = performance.now();

  constructor(setup: Setup) {
    this.#setup = setup;
    this.sites = new Sites(setup.gateway);
    this.tabs = new TabSet(setup.connection, {
      mayLoad: (tab, address, isTop) => this.#mayLoad(tab, address, isTop),
      onDownload: (tab, transfer) => this.#receive(tab, transfer),
      onCrash: (tab) => tab === this.tabs.front && this.#step?.end(new Problem('browserClosed')),
      onChange: (tab) => {
        if (tab.dialog && tab === this.tabs.front) this.#step?.end(dialogProblem(tab));
        this.view.refresh();
        setup.onChange();
      },
    });
    this.view = new LiveView(() => this.tabs.front?.page);
  }

  get state(): State {
    const { owner, projectId, connection } = this.#setup;
    const { all, front } = this.tabs;
    const dialog = front?.dialog;
    return {
      owner,
      projectId,
      mode: connection.mode,
      tabs: all.map(({ summary }) => summary),
      current: front?.id ?? null,
      holder: this.#holder,
      request: this.#request,
      dialog: dialog ? { type: dialog.type(), message: dialog.message() } : null,
      downloaded: this.#downloaded,
      notDownloaded: this.#notDownloaded,
    };
  }

  get idleSeconds(): number {
    return this.#step || this.#request !== null ? 0 : (performance.now() - this.#lastUse) / 1000;
  }

  touch(): void {
    this.#lastUse = performance.now();
  }

  /** Everything that goes to a model leaves through here, with no password in it. */
  perform<Outcome extends object>(errand: Errand, work: (step: Step) => Promise<Outcome>): Promise<Outcome> {
    return this.#steps.add(async () => {
      if (this.#holder === 'person') throw new Problem('browserHeld');
      using step = (this.#step = new Step(this, errand));
      try {
        step.signal.throwIfAborted();
        this.#attended.fire();
        const outcome = await untilAborted(work(step), step.signal);
        return this.#withoutPasswords({ ...this.#whereabouts(), ...outcome });
      } catch (error) {
        const { report } = explained(error);
        if (errand.signal.aborted || report.code === 'browserTooSlow') await this.tabs.front?.unblock();
        throw Problem.from({ ...report, params: this.#withoutPasswords(report.params) });
      } finally {
        this.#step = undefined;
        this.touch();
      }
    });
  }

  takeOver(): void {
    this.#step?.end(new Problem('browserHeld'));
    this.#hold('person');
  }

  /** To hand back a page is to approve its site. */
  handBack(): void {
    const { front, all } = this.tabs;
    if (front && this.#holder === 'person') {
      this.sites.approve(front.page.url());
      for (const { page } of this.#setup.connection.mode === 'chrome' ? [] : all) {
        void page.setViewportSize(VIEWPORT).catch(ignore);
      }
    }
    this.#hold('agent');
  }

  /** Asks a person to take over, and waits until they hand back. */
  async awaitPerson(request: string, signal: AbortSignal): Promise<void> {
    const wasHeld = this.#holder === 'person';
    this.#request = request;
    this.takeOver();
    await this.#handedBack.next(signal);
    this.#request = null;
    if (signal.aborted) this.#hold(wasHeld ? this.#holder : 'agent');
    this.#setup.onChange();
  }

  async [Symbol.asyncDispose](): Promise<void> {
    this.#step?.end(new Problem('browserClosed'));
    this.offer.replace();
    this.#hold('agent');
    await this.tabs[Symbol.asyncDispose]();
  }

  #hold(holder: State['holder']): void {
    this.#holder = holder;
    this.#downloaded = this.#notDownloaded = null;
    this.#attended.fire();
    if (holder === 'agent') this.#handedBack.fire();
    this.touch();
    this.#setup.onChange();
  }

  #whereabouts(): object {
    const offered = this.offer.announce();
    if (offered) {
      this.#notices.add(`The page offers ${offered}. To save it, call browser_download with no ref or url.`);
    }
    const notices = [...this.#notices].slice(-MAX_NOTICES);
    this.#notices.clear();
    const { front } = this.tabs;
    return { ...(front && { tab: this.sites.shown(front.summary) }), ...(notices.length > 0 && { notices }) };
  }

  #withoutPasswords<Value>(value: Value): Value {
    const hide = (_key: string, each: unknown): unknown =>
      typeof each === 'string' ? this.passwords.hideIn(each) : each;
    return JSON.parse(JSON.stringify(value, hide)) as Value;
  }

  async #mayLoad(tab: Tab, address: string, isTop: boolean): Promise<boolean> {
    // The user goes where they like in their own tab.
    if (tab.isGiven && !this.#step) return true;
    const isGateway = this.sites.isGateway(new URL(address));
    const isFree = (): boolean =>
      !isGateway && (!isTop || this.#holder === 'person' || this.sites.isApproved(address));
    if (isFree() || !isTop) return isFree();
    // A single sign-on sends a form from a script, which could not be sent again if it were refused now.
    if (!this.#step && !isGateway) await this.#attended.next(AbortSignal.timeout(LEAVING_MS));
    const step = this.#step;
    if (step) await step.admit(address).catch((error: unknown) => step.end(error));
    else if (!isFree()) this.#notices.add(`The page was kept from going to ${address.slice(0, 500)}.`);
    return isFree();
  }

  #receive(tab: Tab, transfer: Transfer): void {
    if (this.#holder === 'person') void this.#saveForPerson(transfer);
    else if (this.#step || !tab.isGiven) this.offer.replace(transfer);
  }

  async #saveForPerson(transfer: Transfer): Promise<void> {
    const path = await this.#setup.save(this, transfer).catch(ignore);
    this.#downloaded = path ?? null;
    this.#notDownloaded = path ? null : transfer.name;
    if (path) this.#notices.add(`The user downloaded ${path}.`);
    this.#setup.onChange();
  }
}
