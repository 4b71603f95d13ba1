import type { Locator, Page } from 'playwright-core';
import { expect } from 'vitest';
import type { Api } from '../../shared/api/contract.ts';
import type { Pane } from '../../shared/domain/layout.ts';
import { button, openPage } from '../support/browser.ts';
import type { Sandbox } from '../support/sandbox.ts';
import { startWorkbench, type Workbench } from '../support/workbench.ts';

export const PHONE = { width: 390, height: 844 };

export interface Setting {
  viewport: { width: number; height: number };
  withSidebar: boolean;
}

/** One host and one page, which the scenes of a chapter share. */
export class Stage {
  readonly bench: Workbench;
  readonly sandbox: Sandbox;
  readonly api: Api;
  readonly page: Page;
  readonly dialog: Locator;
  projectId = '';
  #shown = 0;

  constructor(bench: Workbench, page: Page) {
    this.bench = bench;
    this.sandbox = bench.sandbox;
    this.api = bench.server.api;
    this.page = page;
    this.dialog = page.getByRole('dialog');
  }

  static async start(): Promise<Stage> {
    const bench = await startWorkbench();
    return new Stage(bench, await openPage(bench.sandbox, bench.server.link));
  }

  async openProject(name: string): Promise<void> {
    ({ id: this.projectId } = await this.api.projects.open({ path: this.sandbox.project }));
    await this.api.projects.update({ projectId: this.projectId, name });
  }

  /** Takes away whatever the last scene left. */
  async clear({ viewport, withSidebar }: Setting): Promise<void> {
    const { page } = this;
    await page.setViewportSize(viewport);
    await page.locator('html:not([data-phone]) main.dock').waitFor();
    await expect
      .poll(async () => {
        await page.keyboard.press('Escape');
        return page.locator('[role=dialog], [role=menu]').count();
      })
      .toBe(0);
    await this.show();
    await this.sidebar(withSidebar);
  }

  async sidebar(open: boolean): Promise<void> {
    const toggle = button(this.page, open ? 'Show the sidebar' : 'Hide the sidebar');
    if (await toggle.isVisible()) await toggle.click();
  }

  /** Replaces all panes with these, side by side. */
  async show(...panes: Pane[]): Promise<void> {
    const ids = panes.map(() => `pane_${(this.#shown += 1)}`);
    const stacks = ids.map((id) => ({ type: 'stack', size: 100 / ids.length, panes: [id], active: id }));
    const screen = {
      id: 'main',
      name: 'Main',
      panes: Object.fromEntries(ids.map((id, index) => [id, panes[index]])),
      arrangement: stacks.length > 1 ? { type: 'row', size: 100, children: stacks } : (stacks[0] ?? null),
    };
    const save = async () => {
      const layout = await this.api.layout.get();
      return this.api.layout.save({
        ...layout,
        notice: null,
        screens: [screen],
        summonses: layout.summonses + 1,
      });
    };
    // The page may save in between.
    await expect.poll(save).toBeDefined();
    await expect
      .poll(() => this.page.locator('.pane').evaluateAll((all) => all.map(({ id }) => id).sort()))
      .toEqual(ids.toSorted());
  }

  view(view: string, state = {}): Promise<void> {
    return this.show(this.viewPane(view, state));
  }

  viewPane(view: string, state = {}): Pane {
    return { kind: 'viewer', state: { view, projectId: this.projectId, ...state } };
  }

  edit(path: string, state = {}): Promise<void> {
    return this.show({ kind: 'editor', state: { projectId: this.projectId, path, ...state } });
  }

  async press(...names: (string | RegExp)[]): Promise<void> {
    for (const name of names) await this.page.getByRole('button', { name, exact: true }).last().click();
  }

  choose(name: string): Promise<void> {
    return this.page.getByRole('menuitem', { name }).click();
  }

  sees(text: string | RegExp): Promise<void> {
    return this.page.getByText(text).filter({ visible: true }).first().waitFor();
  }

  draws(selector: string): Promise<void> {
    return this.page.locator(selector).first().waitFor();
  }
}

export function chatPane(sessionId: string): Pane {
  return { kind: 'chat', state: { sessionId } };
}
