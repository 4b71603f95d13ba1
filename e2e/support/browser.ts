import { type BrowserContextOptions, chromium, type Locator, type Page } from 'playwright-core';
import { expect, onTestFinished } from 'vitest';
import { LAN_RULE } from './lan.ts';
import { findChromium } from './requirements.ts';
import type { Sandbox } from './sandbox.ts';

/** Opens a link in a Chromium that ends with the test. An uncaught error in the page fails the test. */
export async function openPage(
  sandbox: Sandbox,
  link: string,
  device: BrowserContextOptions = {},
): Promise<Page> {
  const browser = await chromium.launch({
    executablePath: findChromium(),
    env: sandbox.env,
    args: ['--disable-background-networking', '--no-proxy-server', LAN_RULE],
  });
  const errors: Error[] = [];
  onTestFinished(async ({ task }) => {
    if (task.result?.state === 'fail') {
      console.log(await browser.contexts()[0]?.pages()[0]?.innerText('body'));
    }
    await browser.close();
    expect(errors).toEqual([]);
  });
  // Drawing a spinner in software takes much of a core.
  const page = await browser.newPage({
    viewport: { width: 1440, height: 900 },
    locale: 'en-US',
    reducedMotion: 'reduce',
    ...device,
  });
  page.setDefaultTimeout(60_000);
  page.on('pageerror', (error) => errors.push(error));
  await page.goto(link);
  return page;
}

export function button(within: Page | Locator, name: string): Locator {
  return within.getByRole('button', { name, exact: true });
}

export function pane(page: Page, title: string): Locator {
  return page.getByRole('tabpanel', { name: title });
}

export function composer(page: Page | Locator): Locator {
  return page.getByRole('textbox', { name: 'Message' });
}

export async function ask(page: Page | Locator, text: string): Promise<void> {
  await composer(page).fill(text);
  await composer(page).press('Enter');
}

export function naturalWidth(image: Locator): Promise<number> {
  return image.evaluate((element: HTMLImageElement) => element.decode().then(() => element.naturalWidth));
}

/** Saves a picture for the docs or for review, when BENCHTOP_SCREENSHOTS names a folder. */
export async function screenshot(page: Page, name: string): Promise<void> {
  const folder = process.env.BENCHTOP_SCREENSHOTS;
  if (folder) await page.screenshot({ path: `${folder}/${name}.png`, animations: 'disabled' });
}
