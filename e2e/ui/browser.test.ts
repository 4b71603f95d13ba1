import { readFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { PASSWORD, startSite } from '../browser/site.ts';
import { ask, button, openPage, pane, screenshot } from '../support/browser.ts';
import { refIn } from '../support/references.ts';
import { lacks } from '../support/requirements.ts';
import type { Step } from '../support/scripted-model.ts';
import { startWorkbench } from '../support/workbench.ts';

import { openSwitcher } from './phone-support.ts';

const PHONE = { viewport: { width: 390, height: 844 }, isMobile: true, hasTouch: true, colorScheme: 'dark' };

const use = (verb: string, input: Step['call'][1] = {}): Step => ({
  call: [`benchtop_browser_${verb}`, input],
});
const on =
  (words: string, more = {}) =>
  (results: string[]) => ({
    ref: refIn(JSON.parse(results.findLast((each) => each.includes('"lines"'))).text, words),
    ...more,
  });
const savePage = [use('snapshot'), use('table', { path: 'data/samples.csv', append: true })];
const nextPage = [use('click', on('"Next"')), ...savePage];

describe.skipIf(lacks('chromium'))('the browser pane', () => {
  test('an agent has the user sign in, pages through a table, and saves it with its addresses', async () => {
    const { sandbox, server, model } = await startWorkbench();
    const site = await startSite({
      '/far': `<title>Far</title><a href="/notes.txt" download onclick="return confirm('Sure?')" style="font-size:40px">Notes</a>`,
    });
    model.on(
      'Get the samples',
      use('open', { url: site.origin }),
      use('snapshot'),
      use('type', on('"Name"', { text: 'member' })),
      use('handover', { request: 'Enter your password for the lake samples.' }),
      use('snapshot'),
      use('click', on('"Sign in"')),
      ...savePage,
      ...nextPage,
      ...nextPage,
      { say: 'All twelve samples are saved.' },
    );
    await server.api.projects.open({ path: sandbox.project });
    const page = await openPage(sandbox, server.link);
    await button(page, 'New chat').first().click();
    await ask(page, 'Get the samples');
    await page.getByText(`Use ${site.origin} in the browser`).waitFor();
    await screenshot(page, 'browser-approval');
    await button(page, 'Allow').click();

    const browser = pane(page, 'Browser');
    await browser.getByText('Enter your password').waitFor();
    const live = browser.getByRole('img', { name: 'The page, live' });
    await expect
      .poll(() =>
        live.evaluate((image: HTMLImageElement) => image.naturalWidth === image.parentElement.clientWidth),
      )
      .toBe(true);
    await live.click({ position: { x: 150, y: 94 } });
    await page.keyboard.press('Tab');
    await page.keyboard.type(PASSWORD.slice(0, 4));
    await page.keyboard.insertText(PASSWORD.slice(4));
    await screenshot(page, 'browser-held');
    await button(browser, 'Hand back').click();
    await page.getByRole('button', { name: /^Always/ }).click();
    await page.getByText('All twelve samples are saved.').waitFor();
    await screenshot(page, 'browser-done');

    const saved = readFileSync(path.join(sandbox.project, 'data/samples.csv'), 'utf8').split('\n');
    expect([saved.length, saved[0], saved[12]]).toEqual([14, 'Sample,Nitrate,Site', 'S12,15.00,lake 5']);
    const { download } = await sandbox.json(['trace', 'data/samples.csv']);
    expect(download.requests.map(({ url }) => url)).toEqual(
      ['', '?page=2', '?page=3'].map((query) => `${site.origin}/samples${query}`),
    );
    expect(JSON.stringify(model.requests)).not.toContain('0ub4');

    const phone = await openPage(sandbox, (await server.api.system.link()).url, PHONE);
    await (await openSwitcher(phone)).getByText('Browser').tap();
    await button(phone, 'Take over').tap();
    await phone.getByLabel('Address').fill(`${site.host}/far`);
    await phone.getByLabel('Address').press('Enter');
    const small = phone.getByRole('img', { name: 'The page, live' });
    await expect.poll(async () => (await server.api.browser.list())[0].tabs[0].title).toBe('Far');
    await expect.poll(() => small.evaluate((image: HTMLImageElement) => image.naturalWidth)).toBe(390);
    await small.tap({ position: { x: 60, y: 30 } });
    await phone.getByText('The page says: Sure?').waitFor();
    await screenshot(phone, 'browser-phone');
    await button(phone, 'OK').tap();
    await button(phone, 'downloads/notes.txt').waitFor();

    await button(page, 'Settings').click();
    await button(pane(page, 'Settings'), 'Browser').click();
    await page.getByLabel('Agents browse with').selectOption('chrome');
    await expect.poll(() => server.api.browser.list()).toEqual([]);
    await page.getByText('signed in wherever you are').waitFor();
    await screenshot(page, 'browser-settings');
  });
});
