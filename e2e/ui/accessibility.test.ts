import axe from 'axe-core';
import { describe, expect, test } from 'vitest';
import en from '../../renderer/locales/en.json' with { type: 'json' };
import { Theme } from '../../shared/domain/appearance.ts';
import { button, openPage, pane } from '../support/browser.ts';
import { lacks } from '../support/requirements.ts';
import { Sandbox } from '../support/sandbox.ts';

const IN_SIDEBAR = [
  'Investigations',
  'Study',
  'Compare agents',
  'Runs',
  'Machines and jobs',
  'Literature',
  'Records',
  'History',
];

/** Runs in the page. Only contrast depends on the theme. */
async function violationsIn(themes: string[]): Promise<string[]> {
  const found = [];
  for (const [index, theme] of themes.entries()) {
    document.documentElement.dataset.theme = theme;
    const runOnly =
      index === 0 ? ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa', 'wcag22aa'] : ['color-contrast'];
    const { violations } = await window.axe.run(
      { exclude: ['[data-behind]'] },
      { runOnly, resultTypes: ['violations'] },
    );
    found.push(...violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${theme} ${id}: ${html}`)));
  }
  return found;
}

describe.skipIf(lacks('chromium'))('accessibility', () => {
  test(
    'each pane of the sidebar and page of the settings opens with no violation of WCAG A or AA',
    { timeout: 300_000 },
    async () => {
      const sandbox = new Sandbox();
      await sandbox.run(['record', '--', 'sh', '-c', 'echo 1 > one.txt']);
      const server = await sandbox.serve();
      await server.api.projects.open({ path: sandbox.project });
      const page = await openPage(sandbox, server.link);
      await page.evaluate(axe.source);
      const found: Record<string, string[]> = {};
      const examine = async (name: string) => {
        await expect.poll(() => page.locator('.pane:not([data-behind]) [class*=spinner]').count()).toBe(0);
        const violations = await page.evaluate(violationsIn, Theme.options);
        if (violations.length > 0) found[name] = violations;
      };

      const sidebar = page.getByRole('navigation', { name: en.sidebar.label });
      for (const name of IN_SIDEBAR) {
        await button(sidebar, name).click();
        await pane(page, name).locator('button, input').first().waitFor();
        await examine(name);
      }
      await button(sidebar, 'Settings').click();
      const sections = pane(page, 'Settings').locator('[class*=sections] > button');
      await sections.first().waitFor();
      for (const section of await sections.all()) {
        await section.click();
        await examine(await section.innerText());
      }
      expect(found).toEqual({});
    },
  );
});
