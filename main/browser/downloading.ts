import { Problem } from '../../shared/problems/problem.ts';
import { isDownload, usable } from './acting.ts';
import type { Transfer } from './connection.ts';
import { completed } from './sites.ts';
import type { Step } from './step.ts';
import { ignore } from './tab.ts';

/** Begins a download by a click or from an address. It is stopped if the step ends first. */
export async function beginDownload(
  step: Step,
  { ref, url }: { ref?: string; url?: string },
): Promise<Transfer> {
  const { promise: begun, resolve } = Promise.withResolvers<Transfer>();
  step.onDownload = (transfer) => {
    step.onDownload = undefined;
    step.signal.addEventListener('abort', () => void transfer.discard().catch(ignore));
    resolve(transfer);
  };
  const href = url === undefined ? undefined : step.sites.check(completed(url)).href;
  if (href) await step.admit(href);
  const tab = href && !step.tabs.front ? await step.tabs.open() : step.tabs.requireFront();
  tab.savesFiles = true;
  step.signal.addEventListener('abort', () => (tab.savesFiles = false));
  if (href) {
    await tab.page.goto(href, { waitUntil: 'commit', ...step.patience }).then(
      () => Promise.reject(new Problem('browserNothingToDownload')),
      (error: unknown) => isDownload(error) || Promise.reject(error),
    );
  } else await (await usable(step, ref ?? '')).click(step.patience);
  const transfer = await begun;
  // A link with `download` is not always seen as a navigation.
  await step.admit(transfer.url);
  return transfer;
}
