import type { Gesture } from '../../shared/domain/browser.ts';
import { Problem } from '../../shared/problems/problem.ts';
import { settlesWithin } from '../host/waiting.ts';
import type { Browsing } from './browsing.ts';
import { completed } from './sites.ts';
import { explained } from './step.ts';

/** A page that hangs, or has opened a dialog, must not hold up the gesture that would mend that. */
const PATIENCE_MS = 2000;

/** Does what a person did in the pane. */
export async function applyGesture(browsing: Browsing, gesture: Gesture): Promise<void> {
  if (browsing.state.holder !== 'person') throw new Problem('browserNotHeld');
  browsing.touch();
  const work = apply(browsing, gesture).catch((error: unknown) => Promise.reject(explained(error)));
  if (await settlesWithin(work, gesture.type === 'open' ? 15 * PATIENCE_MS : PATIENCE_MS)) await work;
}

async function apply({ tabs, sites, passwords, state }: Browsing, gesture: Gesture): Promise<unknown> {
  if (gesture.type === 'open') {
    const { href } = sites.check(completed(gesture.url));
    return await (tabs.front ?? (await tabs.open())).page.goto(href, { waitUntil: 'commit' });
  }
  const tab = tabs.requireFront();
  const { page } = tab;
  // Any of these may send a form, after which its password could turn up on the next page.
  if (['down', 'tap'].includes(gesture.type) || (gesture.type === 'key' && gesture.key === 'Enter')) {
    await passwords.gatherFrom(page);
  }
  if ('x' in gesture) await page.mouse.move(gesture.x, gesture.y);
  switch (gesture.type) {
    case 'move':
      return undefined;
    case 'down':
    case 'up':
      return await page.mouse[gesture.type]();
    case 'tap':
      return await page.mouse.click(gesture.x, gesture.y);
    case 'wheel':
      return await page.mouse.wheel(gesture.right, gesture.down);
    case 'text':
      // Some fields, such as those for a code's digits, listen for keys.
      return await page.keyboard[gesture.text.length === 1 ? 'type' : 'insertText'](gesture.text);
    case 'key':
      return await page.keyboard.press(gesture.key);
    case 'resize':
      return state.mode === 'chrome' || (await page.setViewportSize(gesture));
    case 'back':
      return await page.goBack({ waitUntil: 'commit' });
    case 'reload':
      return await page.reload({ waitUntil: 'commit' });
    case 'show':
      return tabs.show(gesture.tab);
    case 'close':
      return await tabs.close(gesture.tab);
    case 'answer':
      return await tab.answer(gesture.accept, gesture.text);
  }
}
