import type { Locator, Page } from 'playwright-core';
import { expect } from 'vitest';

const MAX_STOPS = 40;

/** Runs in the page. Says what has the focus, unless one can see that it has. */
function unseenFocus(): string | null {
  const focused = document.activeElement;
  const chosen = document.getElementById(focused.getAttribute('aria-activedescendant')) ?? focused;
  const { outlineStyle, outlineWidth } = getComputedStyle(chosen);
  const isMarked = (outlineStyle !== 'none' && outlineWidth !== '0px') || focused.matches('textarea');
  return isMarked && chosen.checkVisibility({ opacityProperty: true })
    ? null
    : focused.outerHTML.slice(0, 200);
}

/** Presses a key until the control has the focus, which must show at every stop on the way. */
export async function reach(control: Locator, key = 'Tab'): Promise<void> {
  const page = control.page();
  await control.waitFor();
  for (let stop = 0; stop < MAX_STOPS; stop += 1) {
    if (await control.evaluate((element) => element === document.activeElement)) return;
    await page.keyboard.press(key);
    expect(await page.evaluate(unseenFocus)).toBeNull();
  }
  throw new Error(`${key} does not lead to ${control.toString()}`);
}

/** The lines of the announcer, from the tree that Chromium gives a screen reader. */
export async function announced(page: Page): Promise<string[]> {
  const session = await page.context().newCDPSession(page);
  const { result } = await session.send('Runtime.evaluate', {
    expression: `document.querySelector('[aria-live=polite][aria-relevant]')`,
  });
  const { nodes } = await session.send('Accessibility.queryAXTree', {
    objectId: result.objectId,
    role: 'StaticText',
  });
  await session.detach();
  return nodes.map(({ name }) => name.value);
}
