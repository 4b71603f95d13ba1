import type { Frame, Locator } from 'playwright-core';
import { Problem } from '../../shared/problems/problem.ts';
import { type Part, partOf } from '../mcp/parts.ts';
import { visibleText } from '../sources/plain-text.ts';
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

async function inParts(tab: Tab, kind: string, offset: number, read: () => Promise<string[]>): Promise<Part> {
  const key = `${kind} ${tab.page.url()}`;
  const lines = (offset > 0 && tab.readings.get(key)) || (await read());
  tab.readings.clear();
  tab.readings.set(key, lines);
  return partOf(lines, offset);
}

export async function snapshot(step: Step, { ref, find, offset }: Wanted): Promise<Part> {
  const tab = await step.tab();
  return await inParts(tab, `snapshot ${ref} ${find}`, offset, async () => {
    // Always of the whole page, since a snapshot of a part would void the references to the rest.
    const whole = (await tab.page.ariaSnapshotJSON({ mode: 'ai', ...step.patience })) as Node[];
    // A page or a password manager may have filled a field meanwhile.
    await step.passwords.gatherFrom(tab.page);
    const part = ref === undefined ? undefined : findNode(whole, ref);
    if (ref !== undefined && !part) throw new Problem('browserRefStale', { ref });
    if (ref !== undefined) await step.element(ref);
    if (part?.baseURI) await step.admit(part.baseURI);
    const { passwords, sites } = step;
    const lines = outlineOf(part ? [part] : whole, { passwords, sites, isFolded: !ref && !find });
    const sought = find?.toLowerCase();
    return sought
      ? lines.filter((line) => line.toLowerCase().includes(sought)).map((line) => line.trim())
      : lines;
  });
}

export async function pageText(step: Step, { ref, offset }: Wanted): Promise<Part> {
  const tab = await step.tab();
  return await inParts(tab, `text ${ref}`, offset, async () => {
    const source = ref ? (await step.element(ref)).locator : tab.page.locator(':root');
    return visibleText(step.passwords.hideIn(await source.innerText(step.patience))).match(LINE) ?? [];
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
