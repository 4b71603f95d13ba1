import type { Locator, Page } from 'playwright-core';
import { expect } from 'vitest';
import { button } from './browser.ts';

export async function terminalShows(within: Page | Locator, text: string | RegExp): Promise<void> {
  const rows = within.locator('.xterm-rows').filter({ visible: true }).last();
  await expect.poll(async () => (await rows.innerText()).replaceAll('\u00a0', ' ')).toMatch(text);
}

/** Opens a terminal in the active project, and waits for its prompt. */
export async function openTerminal(page: Page): Promise<void> {
  await button(page.getByRole('navigation'), 'New terminal').click();
  await terminalShows(page, /[#$]/);
}

export async function enter(page: Page, line: string): Promise<void> {
  await page.keyboard.type(line);
  await page.keyboard.press('Enter');
}
