import type { Frame, Locator } from 'playwright-core';
import { Problem } from '../../shared/problems/problem.ts';
import { type Part, partOf } from '../mcp/parts.ts';
import { visibleText } from '../sources/plain-text.ts';
import { readableRoots, wakeUnloadedFrames } from './frames.ts';
import { findNode, type Node, outlineOf } from './outline.ts';
import { passwordFields } from './passwords.ts';
import type { Step } from './step.ts';
import type { Tab } from './tab.ts';

/** A part holds whole lines, so no line may be long. */
const LINE = /[^\n]{1,2000}/gu;

interface Wanted {
  ref?: string;
  find?: string;
  offset: number;
}

/** What is used of the page's nodes. */
interface PageNode {
  data?: string;
  nodeName: string;
  innerText?: string;
  shadowRoot?: PageNode | null;
  childNodes: Iterable<PageNode>;
  assignedNodes?: (options: { flatten: true }) => PageNode[];
  checkVisibility?: () => boolean;
}

declare function getComputedStyle(element: PageNode): { display: string };

function inParts(
  step: Step,
  kind: string,
  offset: number,
  read: (tab: Tab) => Promise<string[]>,
): Promise<Part> {
  return step.read(async (tab) => {
    if ((await tab.page.evaluate('document.contentType')) === 'application/pdf') {
      throw new Problem('browserShowsPdf');
    }
    const key = `${kind} ${tab.page.url()}`;
    const lines = (offset > 0 && tab.readings.get(key)) || (await read(tab));
    tab.readings.clear();
    tab.readings.set(key, lines);
    return partOf(lines, offset);
  });
}

export function snapshot(step: Step, { ref, find, offset }: Wanted): Promise<Part> {
  return inParts(step, `snapshot ${ref} ${find}`, offset, async ({ page }) => {
    if (ref) await step.element(ref);
    await wakeUnloadedFrames(page);
    // Always of the whole page, since a snapshot of a part would void the references to the rest.
    const whole = (await page.ariaSnapshotJSON({ mode: 'ai', ...step.patience })) as Node[];
    // A page or a password manager may have filled a field meanwhile.
    await step.passwords.gatherFrom(page);
    const part = ref ? findNode(whole, ref) : undefined;
    if (ref && !part) throw new Problem('browserRefStale', { ref });
    if (part?.baseURI) await step.admit(part.baseURI);
    const { passwords, sites } = step;
    const lines = outlineOf(part ? [part] : whole, { passwords, sites, isFolded: !ref && !find });
    const sought = find?.toLowerCase();
    return sought
      ? lines.filter((line) => line.toLowerCase().includes(sought)).map((line) => line.trim())
      : lines;
  });
}

/** Runs in the page. It is `innerText`, which leaves out shadow roots, with them. */
function shownText(start: PageNode): string {
  const hasShadow = ({ shadowRoot, nodeName, childNodes }: PageNode): boolean =>
    Boolean(shadowRoot) || nodeName === 'SLOT' || [...childNodes].some(hasShadow);
  const textOf = (node: PageNode): string => {
    if (!node.checkVisibility) return node.nodeName === '#text' ? (node.data ?? '').trim() : '';
    if (getComputedStyle(node).display === 'none') return '';
    if (!hasShadow(node)) return node.innerText ?? '';
    const children = node.assignedNodes?.({ flatten: true }) ?? (node.shadowRoot ?? node).childNodes;
    return Array.from(children, textOf).filter(Boolean).join('\n');
  };
  return textOf(start);
}

export function pageText(step: Step, { ref, offset }: Wanted): Promise<Part> {
  return inParts(step, `text ${ref}`, offset, async ({ page }) => {
    const sources = ref ? [await step.element(ref)] : await readableRoots(page, step.sites);
    const texts = await Promise.all(sources.map(({ locator }) => locator.evaluate(shownText)));
    return visibleText(step.passwords.hideIn(texts.join('\n'))).match(LINE) ?? [];
  });
}

/** With password fields and the frames of other sites painted over. */
export async function screenshot(step: Step): Promise<Buffer> {
  const { page } = await step.tab();
  const mask = await Promise.all(page.frames().map((frame) => secretsIn(frame, step)));
  return await page.screenshot({
    type: 'jpeg',
    quality: 80,
    scale: 'css',
    mask: mask.flat(),
    ...step.patience,
  });
}

async function secretsIn(frame: Frame, { sites }: Step): Promise<Locator[]> {
  if (frame.url() === '') return [];
  return [sites.isApproved(frame.url()) ? passwordFields(frame) : frame.locator(':root')];
}
