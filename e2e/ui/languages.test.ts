import { describe, expect, test } from 'vitest';
import de from '../../renderer/locales/de.json' with { type: 'json' };
import ja from '../../renderer/locales/ja.json' with { type: 'json' };
import { button, openPage, pane, screenshot } from '../support/browser.ts';
import { lacks } from '../support/requirements.ts';
import { Sandbox } from '../support/sandbox.ts';

describe.skipIf(lacks('chromium'))('languages', () => {
  test("the page follows the system, switches at once, and translates the host's errors", async () => {
    const sandbox = new Sandbox();
    const server = await sandbox.serve();
    await server.api.projects.open({ path: sandbox.project });
    await server.api.settings.update({ computerUse: true });
    const page = await openPage(sandbox, server.link, { locale: 'de-CH' });
    await button(page, de.settings.title).click();
    expect(await page.locator('html').getAttribute('lang')).toBe('de-CH');
    await button(page, de.settings.computer).click();
    await button(page, de.computer.check).click();
    await page.getByText(de.problems.computerHasNoDesktop).waitFor();
    await screenshot(page, 'language-de');

    await button(page, de.settings.appearance).click();
    await page.getByLabel(de.appearance.language).selectOption('日本語');
    await pane(page, ja.settings.title).getByText(ja.appearance.modelWritten).waitFor();
    await button(page, ja.sidebar.newChat).waitFor();
    await screenshot(page, 'language-ja');
  });
});
