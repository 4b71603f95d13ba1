import type { Page, Response } from 'playwright-core';
import { Problem } from '../../shared/problems/problem.ts';
import { load, usable } from './acting.ts';
import type { Transfer } from './connection.ts';
import { completed } from './sites.ts';
import type { Step } from './step.ts';
import { ignore, type Tab } from './tab.ts';
import { replacesPage } from './traffic.ts';

/** From an address, by a click, or else what the page offers by itself. It is stopped if the step ends first. */
export async function beginDownload(
  step: Step,
  { ref, url }: { ref?: string; url?: string },
): Promise<Transfer> {
  if (url) {
    const { href } = step.sites.check(completed(url));
    await step.admit(href);
    await fromAddress(step, step.tabs.front ?? (await step.tabs.open()), href);
  } else if (ref) await byClick(step, step.tabs.requireFront(), ref);
  else step.tabs.requireFront();
  const transfer = await step.offer.take(step.signal);
  // A link with `download` is not always seen as a navigation.
  await step.admit(transfer.url);
  return transfer;
}

function expectFile({ offer, signal }: Step, tab: Tab): void {
  signal.throwIfAborted();
  offer.replace();
  tab.savesFiles = true;
  signal.addEventListener('abort', () => (tab.savesFiles = false));
}

async function fromAddress(step: Step, tab: Tab, address: string): Promise<void> {
  expectFile(step, tab);
  if (await load(step, tab, address)) throw new Problem('browserNothingToDownload');
}

async function byClick(step: Step, tab: Tab, ref: string): Promise<void> {
  const { page } = tab;
  const element = await usable(step, ref);
  expectFile(step, tab);
  const isErrorPage = (response: Response): boolean =>
    response.status() >= 400 && replacesPage(response.request());
  void page
    .waitForResponse(isErrorPage, step.patience)
    .then(() => step.end(new Problem('browserNothingToDownload')), ignore);
  // A new tab has its first answer before it can be watched, so a file that it shows is asked for again.
  void page
    .waitForEvent('popup', step.patience)
    .then(closeIfFile)
    .then((address) => (address ? fromAddress(step, tab, address) : undefined), ignore)
    .catch((error: unknown) => step.end(error));
  await element.click(step.patience);
}

/** Returns the file's address. */
async function closeIfFile(popup: Page): Promise<string | undefined> {
  const address = popup.url();
  const type = await popup.evaluate<string>('document.contentType');
  if (type.includes('html') || !/^https?:/.test(address)) return undefined;
  await popup.close();
  return address;
}
