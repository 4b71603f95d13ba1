import type { Locator } from 'playwright-core';
import { messageOf, Problem } from '../../shared/problems/problem.ts';
import { completed } from './sites.ts';
import type { Step } from './step.ts';
import { ignore, type Tab } from './tab.ts';

/** How long an element gets to become usable. */
const READY_MS = 3000;
const LOAD_TRIES = 3;
const MAX_NAMED_OPTIONS = 30;

/** Lets what an action began come to rest. A title is a courtesy, and a page that is leaving has none. */
async function settle(step: Step): Promise<{ status?: number }> {
  await step.tabs.front?.opened;
  const tab = step.tabs.front;
  if (!tab) return {};
  await tab.page.waitForLoadState('domcontentloaded', step.patience).catch(ignore);
  await tab.readTitle().catch(ignore);
  return tab.status >= 400 ? { status: tab.status } : {};
}

export async function open(step: Step, { url, newTab }: { url: string; newTab?: boolean }): Promise<object> {
  const { href } = step.sites.check(completed(url));
  await step.admit(href);
  const { front } = step.tabs;
  const tab = front && !newTab && !front.isGiven && !front.dialog ? front : await step.tabs.open();
  await load(step, tab, href);
  return await settle(step);
}

/** Returns false if no page came, as when the address is a file's. */
export async function load(step: Step, tab: Tab, address: string, tries = LOAD_TRIES): Promise<boolean> {
  try {
    await tab.page.goto(address, { waitUntil: 'commit', ...step.patience });
    return true;
  } catch (error) {
    const cause = messageOf(error);
    if (/Download is starting|ERR_ABORTED/.test(cause)) return false;
    if (!cause.includes('interrupted by another') || tries === 1) throw error;
    // The page that is being left was on its way elsewhere.
    await tab.stopLoading();
    return await load(step, tab, address, tries - 1);
  }
}

export async function back(step: Step): Promise<object> {
  await step.tabs.requireFront().page.goBack({ waitUntil: 'commit', ...step.patience });
  return await settle(step);
}

/** A disabled or covered element is reported at once, and not after the whole wait. */
export async function usable(step: Step, ref: string): Promise<Locator> {
  const { locator } = await step.element(ref);
  await locator.click({ trial: true, timeout: READY_MS, signal: step.signal }).catch((error: unknown) => {
    const log = messageOf(error);
    const reason = /intercepts pointer/.test(log)
      ? 'covered by another'
      : /element is (not \w+|outside of the viewport)/.exec(log)?.[1];
    if (reason) throw new Problem('browserElementUnusable', { ref, reason });
  });
  return locator;
}

export async function click(step: Step, { ref }: { ref: string }): Promise<object> {
  await (await usable(step, ref)).click(step.patience);
  return await settle(step);
}

export async function type(
  step: Step,
  { ref, text, key }: { ref: string; text?: string; key?: string },
): Promise<object> {
  const { locator } = await step.element(ref);
  if (text !== undefined) {
    const isEditable = await locator.isEditable(step.patience).catch(ignore);
    if (!isEditable) {
      throw new Problem('browserElementUnusable', {
        ref,
        reason: isEditable === false ? 'read-only' : 'no text field',
      });
    }
    await locator.fill(text, step.patience);
    await step.passwords.gatherFrom(locator.page());
  }
  if (key) await locator.press(key, step.patience);
  return await settle(step);
}

export async function select(
  step: Step,
  { ref, options }: { ref: string; options: string[] },
): Promise<object> {
  const { locator } = await step.element(ref);
  const labels = await locator.evaluate((list: { options?: Iterable<{ label: string }> }) =>
    Array.from(list.options ?? [], ({ label }) => label),
  );
  const option = options.find((wanted) => !labels.includes(wanted));
  if (labels.length === 0) {
    throw new Problem('browserElementUnusable', {
      ref,
      reason: 'no ordinary list: click it, and then an option',
    });
  }
  if (option !== undefined) {
    throw new Problem('browserOptionUnknown', {
      option,
      options: labels.slice(0, MAX_NAMED_OPTIONS).join(', '),
    });
  }
  await locator.selectOption(
    options.map((label) => ({ label })),
    step.patience,
  );
  return await settle(step);
}

export async function scroll(
  step: Step,
  { ref, screens }: { ref?: string; screens: number },
): Promise<object> {
  const { page } = await step.tab();
  const [width, height] = await page.evaluate<[number, number]>('[innerWidth, innerHeight]');
  // The wheel moves whatever is under the pointer, which need not be the page.
  if (ref) await (await step.element(ref)).locator.hover({ force: true, ...step.patience });
  else await page.mouse.move(width / 2, height / 2);
  await page.mouse.wheel(0, screens * height);
  return await settle(step);
}

export async function wait(step: Step, { text, gone }: { text?: string; gone?: boolean }): Promise<object> {
  const { page, traffic } = await step.tab();
  if (text === undefined) await traffic.quiet(step.signal);
  else {
    const shown = page.getByText(text).filter({ visible: true }).first();
    await shown.waitFor({ state: gone ? 'hidden' : 'visible', ...step.patience });
  }
  return await settle(step);
}

export async function answer(
  step: Step,
  { accept, text }: { accept: boolean; text?: string },
): Promise<object> {
  const tab = step.tabs.requireFront();
  if (!tab.dialog) throw new Problem('browserHasNoDialog');
  await tab.answer(accept, text);
  return await settle(step);
}

/** `ref` is a file field, or whatever opens the file chooser. */
export async function upload(step: Step, ref: string, files: string[]): Promise<object> {
  const { locator } = await step.element(ref);
  if (await locator.evaluate(({ type: kind }: { type?: string }) => kind === 'file')) {
    await locator.setInputFiles(files, step.patience);
  } else {
    const [chooser] = await Promise.all([
      locator.page().waitForEvent('filechooser', step.patience),
      locator.click(step.patience),
    ]);
    await chooser.setFiles(files, step.patience);
  }
  return await settle(step);
}
