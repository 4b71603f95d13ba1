import { rm } from 'node:fs/promises';
import path from 'node:path';
import type { Page } from 'playwright-core';
import type { BrowserTab, Browsing as State } from '../../shared/domain/browser.ts';
import type { Settings } from '../../shared/domain/settings.ts';
import { Problem } from '../../shared/problems/problem.ts';
import type { Services } from '../host/services.ts';
import { untilAborted } from '../host/waiting.ts';
import { readSettings } from '../settings/settings-store.ts';
import { readSourceSettings } from '../sources/source-settings.ts';
import type { Browsing } from './browsing.ts';
import type { Connection } from './connection.ts';

const SWEEP_MS = 1000;
const TITLE_MS = 2000;

type Dependencies = Pick<
  Services,
  'stateDir' | 'environment' | 'url' | 'remote' | 'changes' | 'logger' | 'projects' | 'provenance'
>;

export interface BrowsingReference {
  projectId: string;
  owner: string;
}

interface Running {
  settings: Settings;
  connection: Promise<Connection>;
  /** Set once it is connected. */
  sweeper?: NodeJS.Timeout;
}

function choiceIn({ browserMode, browserPath, browserDataFolder }: Settings): string {
  return JSON.stringify([browserMode, browserPath, browserDataFolder]);
}

/** The one browser, and each conversation's part of it. Playwright is loaded only when it is first wanted. */
export class Browsers implements AsyncDisposable {
  readonly #dependencies: Dependencies;
  readonly #browsings = new Map<string, Browsing>();
  #running: Running | undefined;
  /** A profile can be opened again only once its last browser has gone. */
  #closing = Promise.resolve();
  #lastUse = 0;
  #idleSeconds = Infinity;
  #offered = new Map<string, Page>();

  constructor(dependencies: Dependencies) {
    this.#dependencies = dependencies;
  }

  get isOn(): boolean {
    return readSettings(this.#dependencies.stateDir).browserMode !== 'off';
  }

  list(): State[] {
    return Array.from(this.#browsings.values(), ({ state }) => state);
  }

  find({ owner }: BrowsingReference): Browsing | undefined {
    return this.#browsings.get(owner);
  }

  require(reference: BrowsingReference): Browsing {
    const browsing = this.find(reference);
    if (!browsing) throw new Problem(this.isOn ? 'browserHasNoTab' : 'browserOff');
    return browsing;
  }

  async begin({ projectId, owner }: BrowsingReference): Promise<Browsing> {
    const { url, remote, changes, projects } = this.#dependencies;
    const root = projects.rootOf(projectId);
    const connection = await this.#connect();
    const [{ Browsing }, { saveTransfer }] = await Promise.all([
      import('./browsing.ts'),
      import('./saving.ts'),
    ]);
    const browsing =
      this.#browsings.get(owner) ??
      new Browsing({
        owner,
        projectId,
        connection,
        gateway: () => ({ url, reach: remote.reach }),
        onChange: () => changes.announce('browser'),
        save: ({ passwords }, transfer) =>
          saveTransfer({ ...this.#dependencies, root, actor: null, passwords }, transfer),
      });
    this.#browsings.set(owner, browsing);
    return browsing;
  }

  async end(owner: string): Promise<void> {
    const browsing = this.#browsings.get(owner);
    this.#browsings.delete(owner);
    await browsing?.[Symbol.asyncDispose]();
  }

  /** The user's own tabs. Only they are shown these. */
  async others(): Promise<BrowserTab[]> {
    if (readSettings(this.#dependencies.stateDir).browserMode !== 'chrome') {
      throw new Problem('browserNotYours');
    }
    const { context } = await (await this.#connect()).place();
    const taken = new Set(
      [...this.#browsings.values()].flatMap(({ tabs }) => tabs.all.map(({ page }) => page)),
    );
    const pages = context.pages().filter((page) => !taken.has(page) && /^https?:/.test(page.url()));
    this.#offered = new Map(pages.map((page) => [crypto.randomUUID().slice(0, 8), page]));
    return await Promise.all(
      Array.from(this.#offered, async ([id, page]) => ({
        id,
        url: page.url(),
        // A tab that sleeps does not answer.
        title: await untilAborted(page.title(), AbortSignal.timeout(TITLE_MS)).catch(() => ''),
      })),
    );
  }

  async give(reference: BrowsingReference, id: string): Promise<void> {
    const page = this.#offered.get(id);
    if (!page || page.isClosed()) throw new Problem('browserTabUnknown', { id });
    const { sites, tabs } = await this.begin(reference);
    sites.approve(sites.check(page.url()).href);
    this.#offered.delete(id);
    await tabs.accept(page);
  }

  async forget(): Promise<void> {
    if (readSettings(this.#dependencies.stateDir).browserMode === 'profile') await this.#close();
    await rm(this.#profile, { recursive: true, force: true, maxRetries: 5 });
  }

  /** After a change of the settings. */
  reconsider(): void {
    const settings = readSettings(this.#dependencies.stateDir);
    this.#idleSeconds = settings.browserIdleSeconds;
    if (this.#running && choiceIn(this.#running.settings) !== choiceIn(settings)) void this.#close();
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.#close();
  }

  get #profile(): string {
    return path.join(this.#dependencies.stateDir, 'browser-profile');
  }

  async #connect(): Promise<Connection> {
    this.reconsider();
    const settings = readSettings(this.#dependencies.stateDir);
    const running = (this.#running ??= { settings, connection: this.#start(settings) });
    try {
      const connection = await running.connection;
      if (running !== this.#running) throw new Problem('browserClosed');
      this.#lastUse = performance.now();
      if (!running.sweeper) {
        running.sweeper = setInterval(() => this.#closeIdle(), SWEEP_MS).unref();
        connection.onClosed(() => void (running === this.#running && this.#close()));
      }
      return connection;
    } catch (error) {
      if (running === this.#running) this.#running = undefined;
      throw error;
    }
  }

  async #start(settings: Settings): Promise<Connection> {
    const { browserMode } = settings;
    if (browserMode === 'off') throw new Problem('browserOff');
    const [environment] = await Promise.all([this.#dependencies.environment, this.#closing]);
    if (browserMode === 'chrome') {
      const { attachToChrome, offeredEndpoints } = await import('./users-chrome.ts');
      return await attachToChrome(offeredEndpoints(settings, environment));
    }
    const { findBrowser, launchBrowser } = await import('./own-browser.ts');
    return await launchBrowser({
      program: findBrowser(settings, environment),
      environment,
      profile: browserMode === 'profile' ? this.#profile : undefined,
      proxy: readSourceSettings(this.#dependencies.stateDir).proxy,
    });
  }

  #closeIdle(): void {
    const limit = this.#idleSeconds;
    for (const [owner, { idleSeconds }] of this.#browsings) if (idleSeconds > limit) void this.end(owner);
    if (this.#browsings.size === 0 && performance.now() - this.#lastUse > limit * 1000) void this.#close();
  }

  #close(): Promise<void> {
    const running = this.#running;
    if (!running) return this.#closing;
    this.#running = undefined;
    clearInterval(running.sweeper);
    const ended = Promise.all(Array.from(this.#browsings.keys(), (owner) => this.end(owner)));
    const closed = Promise.all([running.connection, ended])
      .then(([connection]) => connection[Symbol.asyncDispose]())
      .catch((error: unknown) => this.#dependencies.logger.debug({ err: error }, 'the browser had gone'));
    // The user's Chrome can take minutes to ask for their consent, and holds nothing of ours meanwhile.
    if (running.sweeper || running.settings.browserMode !== 'chrome') this.#closing = closed;
    return this.#closing;
  }
}
