import type { Locator, Page } from 'playwright-core';
import { expect } from 'vitest';
import type { Api } from '../../shared/api/contract.ts';
import type { Tile } from '../../shared/domain/layout.ts';
import { button } from '../support/browser.ts';

export function tab(page: Page, name: string): Locator {
  return page.getByRole('tab', { name });
}

export function screenButton(page: Page, name: string): Locator {
  return button(page.getByRole('list', { name: 'Screens' }), name);
}

export function focusedTab(page: Page): Promise<string> {
  return page.locator('[role=tab][data-focused]').innerText();
}

/** Presses on one element and moves to a point of another, given as fractions of it. The button stays down. */
export async function carry(
  page: Page,
  source: Locator,
  target: Locator,
  [x, y] = [0.5, 0.5],
): Promise<void> {
  await source.hover();
  const box = await target.boundingBox();
  await page.mouse.down();
  await page.mouse.move(box.x + box.width * x, box.y + box.height * y + 1, { steps: 4 });
  await page.mouse.move(box.x + box.width * x, box.y + box.height * y, { steps: 2 });
}

export async function drag(...args: Parameters<typeof carry>): Promise<void> {
  await carry(...args);
  await args[0].mouse.up();
}

export async function runFromPalette(page: Page, title: string): Promise<void> {
  await page.keyboard.press('Control+Shift+P');
  await page.getByRole('combobox', { name: 'Run a command' }).fill(title);
  await page.keyboard.press('Enter');
}

/** Waits until the host holds these Screens, written as `Main: row(chat editor+terminal)`. */
export async function expectStored(api: Api, ...expected: string[]): Promise<void> {
  const described = async () =>
    (await api.layout.get()).screens.map(({ name, panes, arrangement }) => {
      const shapeOf = (tile: Tile): string =>
        tile.type === 'stack'
          ? tile.panes.map((id) => panes[id].kind).join('+')
          : `${tile.type}(${tile.children.map(shapeOf).join(' ')})`;
      return arrangement ? `${name}: ${shapeOf(arrangement)}` : name;
    });
  await expect.poll(described).toEqual(expected);
}
