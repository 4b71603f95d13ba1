import axe from 'axe-core';
import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { Appearance, Theme } from '../../shared/domain/appearance.ts';
import { button, openPage, screenshot } from '../support/browser.ts';
import { lacks } from '../support/requirements.ts';
import { Sandbox } from '../support/sandbox.ts';
import { enter, openTerminal, terminalShows } from '../support/terminal.ts';

const shownTheme = (page: Page) => page.locator('html').getAttribute('data-theme');
const terminalStyle = (page: Page) =>
  page.locator('.xterm-rows').evaluate((rows) => {
    const { color, fontSize } = getComputedStyle(rows);
    return { isLikePage: color === getComputedStyle(document.body).color, fontSize };
  });

/** Every colour of text on every surface that it is used on. */
function showSwatches(): void {
  const surfaces = ['surface', 'surface-frame', 'surface-faint', 'surface-raised'];
  const pairs = ['text', 'text-muted', 'accent', 'good', 'warning', 'danger'].flatMap((text) =>
    surfaces.map((surface) => [text, surface]),
  );
  const swatches = [...pairs, ['on-accent', 'accent-fill']].map(
    ([text, surface]) =>
      `<p style="color: var(--${text}); background: var(--${surface})">${text} on ${surface}</p>`,
  );
  document.body.insertAdjacentHTML(
    'beforeend',
    `<div id="swatches" style="position: fixed; inset: 0; z-index: 999">${swatches.join('')}</div>`,
  );
}

test.skipIf(lacks('chromium'))(
  'themes and zoom reach the terminal, follow the system, last, and stay readable',
  async () => {
    const sandbox = new Sandbox();
    const { api, link } = await sandbox.serve();
    await api.projects.open({ path: sandbox.project });
    const page = await openPage(sandbox, link);
    await openTerminal(page);
    await enter(page, String.raw`for c in 3{0..7} 9{0..7}; do printf "\e[%sm colour$c" $c; done; echo`);
    await terminalShows(page, 'colour97');
    await button(page, 'Settings').click();
    await button(page, 'Appearance').click();
    await page
      .getByRole('group', { name: 'While the system is light' })
      .getByRole('radio', { name: 'Warm' })
      .click();
    await page.getByRole('radio', { name: 'Teal' }).click();
    await expect.poll(() => shownTheme(page)).toBe('warm');
    await screenshot(page, 'appearance-warm');
    await page.emulateMedia({ colorScheme: 'dark' });
    await expect.poll(() => shownTheme(page)).toBe('dark');
    await page.getByLabel('Zoom').selectOption('150');
    await expect.poll(() => terminalStyle(page)).toEqual({ isLikePage: true, fontSize: '19.5px' });
    await screenshot(page, 'appearance-dark');
    await page.reload();
    await expect.poll(() => terminalStyle(page)).toEqual({ isLikePage: true, fontSize: '19.5px' });

    await page.evaluate(axe.source);
    await page.evaluate(showSwatches);
    const looks = Theme.options.flatMap((theme) =>
      Appearance.shape.themeVariant.options.flatMap((variant) =>
        Appearance.shape.accent.options.map((accent) => ({ theme, variant, accent })),
      ),
    );
    const faults = await page.evaluate(async (all) => {
      const found = [];
      for (const look of all) {
        Object.assign(document.documentElement.dataset, look);
        const { violations, passes } = await window.axe.run('#swatches', { runOnly: ['color-contrast'] });
        if (passes.length === 0) found.push('nothing was checked');
        found.push(
          ...violations.flatMap(({ nodes }) =>
            nodes.map(({ html }) => `${Object.values(look).join(' ')}: ${html}`),
          ),
        );
      }
      return found;
    }, looks);
    expect(faults).toEqual([]);
  },
);
