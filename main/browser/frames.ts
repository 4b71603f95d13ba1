import type { Frame, Locator, Page } from 'playwright-core';
import { messageOf } from '../../shared/problems/problem.ts';
import type { Sites } from './sites.ts';
import { ignore } from './tab.ts';

/** The document that was being asked has given way to another, or to none. */
export function wasReplaced(error: unknown): boolean {
  return /context was destroyed|frame was detached|Cannot find context/i.test(messageOf(error));
}

/** From the page's own inwards. A frame with no site belongs to the one around it. */
export function addressesAround(frame: Frame | null): string[] {
  return frame ? [...addressesAround(frame.parentFrame()), frame.url()] : [];
}

/** A lazy or a slow frame has no address yet, and does not answer. */
export function loadedFrames(page: Page): Frame[] {
  return page.frames().filter((frame) => frame.url() !== '');
}

/** The root of the page, and of each frame in it that is shown and may be read. */
export async function readableRoots(
  page: Page,
  sites: Sites,
): Promise<{ locator: Locator; address: string }[]> {
  const approved = loadedFrames(page).filter((frame) =>
    addressesAround(frame).every((address) => sites.isApproved(address)),
  );
  const shown = await Promise.all(approved.map(isShown));
  return approved
    .filter((_, at) => shown[at])
    .map((frame) => ({ locator: frame.locator(':root'), address: frame.url() }));
}

async function isShown(frame: Frame): Promise<boolean> {
  if (!frame.parentFrame()) return true;
  await using element = await frame.frameElement().catch(ignore);
  return (await element?.isVisible()) ?? false;
}

/** A snapshot would wait for such a frame for ever. It answers, as an empty one, once its window has been touched. */
export async function wakeUnloadedFrames(page: Page): Promise<void> {
  const parents = loadedFrames(page).filter((frame) => frame.childFrames().some((child) => !child.url()));
  const touch = (frames: { contentWindow: unknown }[]): number =>
    frames.filter(({ contentWindow }) => contentWindow).length;
  await Promise.all(parents.map((frame) => frame.locator('iframe, frame').evaluateAll(touch).catch(ignore)));
}
