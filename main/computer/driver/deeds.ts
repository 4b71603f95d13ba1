import { setTimeout } from 'node:timers/promises';
import xa11y, { type Element } from '@crowecawcaw/xa11y';
import { Problem } from '../../../shared/problems/problem.ts';
import type { Deed, Place, Spot } from '../widget.ts';
import { locate } from './tree.ts';

const FRONT_ATTEMPTS = 10;
const FRONT_INTERVAL_MS = 100;
const MAX_PICTURE_WIDTH = 1600;

type Located = Awaited<ReturnType<typeof locate>>;

/** The mouse and the keyboard go to whatever is in front, which must be the program that was approved. */
async function bringToFront(
  { pid }: Place,
  { window, element }: Located,
  wantsFocus: boolean,
): Promise<void> {
  const isInFront = async (): Promise<boolean> =>
    (await xa11y.App.foreground({ timeout: 0 }).catch(() => undefined))?.pid === pid;
  // Either may be unsupported, and whether it worked is checked below.
  if (!window.active) await window.activate().catch(() => undefined);
  if (element.focusable && (wantsFocus ? !element.focused : !(await isInFront()))) {
    await element.focus().catch(() => undefined);
  }
  for (let attempt = 0; attempt < FRONT_ATTEMPTS; attempt += 1) {
    if (await isInFront()) return;
    await setTimeout(FRONT_INTERVAL_MS);
  }
  throw new Problem('computerNotInFront');
}

function pointOf(
  { x, y }: Spot,
  { window: { bounds: frame }, element: { bounds } }: Located,
): [number, number] {
  if (!frame || !bounds) throw new Problem('computerOutsideWindow');
  const [left, top] = [bounds.x + (x ?? bounds.width / 2), bounds.y + (y ?? bounds.height / 2)];
  if (left < frame.x || top < frame.y || left >= frame.x + frame.width || top >= frame.y + frame.height) {
    throw new Problem('computerOutsideWindow');
  }
  return [Math.floor(left), Math.floor(top)];
}

async function setValue(element: Element, value: string): Promise<void> {
  const isNumber = value.trim() !== '' && Number.isFinite(Number(value));
  await (element.numericValue !== null && isNumber
    ? element.setNumericValue(Number(value))
    : element.setValue(value));
}

export async function perform({ spot, deed }: { spot: Spot; deed: Deed }): Promise<void> {
  const found = await locate(spot);
  const { element } = found;
  if (deed.type === 'action') return await element.performAction(deed.action);
  if (deed.type === 'set') return await setValue(element, deed.value);
  if (deed.type === 'type' && element.editable) return await element.typeText(deed.text);

  await bringToFront(spot, found, deed.type === 'type' || deed.type === 'keys');
  const input = xa11y.inputSim();
  switch (deed.type) {
    case 'type':
      return await input.typeText(deed.text);
    case 'keys':
      return await input.chord(deed.key, deed.held);
    case 'click':
      return await input.click(pointOf(spot, found), { button: deed.button, count: deed.count });
    case 'scroll':
      return await input.scroll(pointOf(spot, found), deed.right, deed.down);
    case 'drag':
      return await input.drag(pointOf(spot, found), pointOf(deed.to, await locate(deed.to)));
  }
}

/** `scale` is its pixels for each unit of coordinates. */
export async function photograph(place: Place): Promise<{ png: Uint8Array; scale: number }> {
  const found = await locate(place);
  await bringToFront(place, found, false);
  const shot = await xa11y.screenshot({ element: found.element });
  const whole = found.element.bounds?.width ?? shot.width;
  const width = Math.min(whole, MAX_PICTURE_WIDTH);
  return {
    png: shot.resize(width, Math.round((shot.height * width) / shot.width)).toPng(),
    scale: width / whole,
  };
}
