import type { Page } from 'playwright-core';
import { Problem } from '../../shared/problems/problem.ts';
import type { Connection } from './connection.ts';
import { ignore, Tab, type TabWatcher } from './tab.ts';

const MAX_TABS = 12;

/** The tabs that one conversation opened or was given, and those that they opened. It knows of no others. */
export class TabSet implements AsyncDisposable {
  readonly #connection: Connection;
  readonly #watcher: TabWatcher;
  readonly #tabs = new Map<string, Tab>();
  #place: ReturnType<Connection['place']> | undefined;
  #front: Tab | undefined;
  #count = 0;

  constructor(connection: Connection, watcher: TabWatcher) {
    this.#connection = connection;
    this.#watcher = watcher;
  }

  get all(): Tab[] {
    return [...this.#tabs.values()];
  }

  get front(): Tab | undefined {
    return this.#front;
  }

  requireFront(): Tab {
    if (!this.#front) throw new Problem('browserHasNoTab');
    return this.#front;
  }

  async open(): Promise<Tab> {
    this.#refuseIfFull();
    const { context } = await (this.#place ??= this.#connection.place());
    return await this.#adopt(await context.newPage(), false);
  }

  async accept(given: Page): Promise<Tab> {
    this.#refuseIfFull();
    return await this.#adopt(given, true);
  }

  show(id: string): void {
    this.#front = this.#called(id);
    this.#watcher.onChange(this.#front);
  }

  async close(id: string): Promise<void> {
    const tab = this.#called(id);
    this.#forget(tab);
    await tab.release();
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await Promise.all(this.all.map(({ id }) => this.close(id)));
    await this.#place?.then(({ leave }) => leave?.()).catch(ignore);
  }

  #refuseIfFull(): void {
    if (this.#tabs.size >= MAX_TABS) throw new Problem('browserTooManyTabs', { limit: MAX_TABS });
  }

  #called(id: string): Tab {
    const tab = this.#tabs.get(id);
    if (!tab) throw new Problem('browserTabUnknown', { id });
    return tab;
  }

  async #adopt(page: Page, isGiven: boolean): Promise<Tab> {
    const tab = new Tab(`t${++this.#count}`, page, isGiven);
    this.#tabs.set(tab.id, tab);
    page.once('close', () => this.#forget(tab));
    page.on('popup', (popup) => {
      if (!this.#tabs.has(tab.id)) return;
      // One with no address was opened only for a download. Not every browser closes it.
      const isKept = this.#tabs.size < MAX_TABS && popup.url() !== '';
      void (isKept ? this.#adopt(popup, false) : popup.close()).catch(ignore);
    });
    this.show(tab.id);
    await tab.watch(this.#connection, this.#watcher);
    return tab;
  }

  #forget(tab: Tab): void {
    this.#tabs.delete(tab.id);
    if (this.#front === tab) this.#front = this.all.at(-1);
    this.#watcher.onChange(tab);
  }
}
