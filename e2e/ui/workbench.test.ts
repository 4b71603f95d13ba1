import { describe, expect, test } from 'vitest';
import { button, openPage, screenshot } from '../support/browser.ts';
import { lacks } from '../support/requirements.ts';
import { Sandbox } from '../support/sandbox.ts';

describe.skipIf(lacks('chromium'))('the workbench', () => {
  test('takes a token, and asks before it trusts a folder', async () => {
    const sandbox = new Sandbox();
    sandbox.write({ 'opencode.json': '{}' });
    const { api, url, token } = await sandbox.serve();
    const page = await openPage(sandbox, url);
    await page.getByLabel('Access token').fill(token);
    await button(page, 'Sign in').click();
    await button(page, 'Try the example').waitFor();
    await screenshot(page, 'welcome');
    await api.projects.open({ path: sandbox.project });
    await page.getByRole('dialog', { name: 'Trust this folder?' }).getByText('opencode.json').waitFor();
    await button(page, 'Trust folder').click();
    await expect.poll(async () => (await api.projects.list())[0]?.trust).toBe('trusted');
  });

  test('names the step of start-up that hangs, and tries again', async () => {
    const sandbox = new Sandbox();
    const page = await openPage(sandbox, 'about:blank');
    await page.clock.install();
    await page.route('**/v1/about', () => undefined);
    const { link } = await sandbox.serve();
    await Promise.all([page.waitForRequest('**/v1/about'), page.goto(link)]);
    await page.clock.fastForward('01:00');
    await page.getByText('Could not connect to Benchtop').waitFor();
    await page.route('**/v1/about', (route) => route.continue());
    await button(page, 'Retry').click();
    await button(page, 'Try the example').waitFor();
  });
});
