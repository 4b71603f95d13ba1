import { expect, test } from 'vitest';
import { button, naturalWidth, openPage, screenshot } from '../support/browser.ts';
import { lacks } from '../support/requirements.ts';
import { Sandbox } from '../support/sandbox.ts';

test.skipIf(lacks('chromium', 'python'))('one click shows a figure, its report and its script', async () => {
  const sandbox = new Sandbox();
  const page = await openPage(sandbox, (await sandbox.serve()).link);
  await button(page, 'Try the example').click();
  await page.getByRole('article').getByText('212.7').first().waitFor();
  expect(await naturalWidth(page.getByRole('tabpanel').first().locator('img'))).toBeGreaterThan(0);
  await page.emulateMedia({ colorScheme: 'dark' });
  await screenshot(page, 'example');
  await page.getByRole('definition').getByRole('button', { name: /\.py$/ }).first().click();
  await page.locator('.view-line', { hasText: 'import' }).first().waitFor();
});
