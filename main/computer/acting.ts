import { setTimeout } from 'node:timers/promises';
import { Problem } from '../../shared/problems/problem.ts';
import type { Desktop } from './desktop.ts';
import { expectationsOf, type Hopes, judge, type Scene, type Verdict } from './expectations.ts';
import { type Deed, keyOf, type Spot, type Widget } from './widget.ts';

/** Between looks, until the outcome shows. */
const PAUSES_MS = [50, 200, 500, 1250];
/** Where there is nothing to wait for but a change. */
const SHORT_PAUSES = 3;

export type Outcome = Verdict & { changes: string[] };

function unlessGone(error: unknown): undefined {
  const isGone =
    error instanceof Problem && ['computerWindowClosed', 'computerRefStale'].includes(error.code);
  if (!isGone) throw error;
  return undefined;
}

/** All of the program's windows, since an action often opens another. */
async function sceneOf({ driver, appOf }: Desktop, { pid, steps }: Spot): Promise<Scene> {
  const windows = (await appOf(pid))?.windows ?? [];
  const widgets: Widget[] = [];
  for (const { step } of windows) {
    widgets.push(...((await driver.run('readTree', { pid, steps: [step] }).catch(unlessGone)) ?? []));
  }
  const isWindowOpen = widgets.some((widget) => widget.steps[0] === steps[0]);
  let target = widgets.find((widget) => keyOf(widget) === keyOf({ steps }));
  // It may lie in a list, which a reading of the window leaves unopened.
  if (!target && isWindowOpen) {
    target = await driver.run('readWidget', { pid, steps }).catch(unlessGone);
    if (target) widgets.push(target);
  }
  return { widgets, target, isWindowOpen };
}

function obstacleTo(deed: Deed, { states, value }: Widget): Verdict | undefined {
  if (states.includes('disabled')) return { verdict: 'failed', reason: 'It is disabled.' };
  if (!states.includes('read-only') || (deed.type !== 'set' && deed.type !== 'type')) return undefined;
  const expected = deed.type === 'set' ? deed.value : deed.text;
  return { verdict: 'failed', expected, actual: value ?? '', reason: 'It is read-only.' };
}

/** Acts, and then reads back what came of it. `choose` may pick the deed by what the element is. */
export async function act(
  desktop: Desktop,
  spot: Spot,
  hopes: Hopes,
  choose: (target: Widget) => Deed,
): Promise<Outcome> {
  const { driver, references, signal } = desktop;
  const before = await sceneOf(desktop, spot);
  if (!before.target) throw new Problem(before.isWindowOpen ? 'computerRefStale' : 'computerWindowClosed');
  const deed = choose(before.target);
  const obstacle = obstacleTo(deed, before.target);
  if (obstacle) return { ...obstacle, changes: [] };

  signal.throwIfAborted();
  const refusal = await driver.run('perform', { spot, deed }).catch((error: unknown) => {
    if (error instanceof Problem) return error;
    throw error;
  });
  if (refusal?.code === 'computerTooSlow') {
    return { verdict: 'unverified', reason: refusal.message, changes: [] };
  }

  const expectations = expectationsOf(deed, hopes, before);
  let outcome: Outcome = { ...judge([], before), changes: [] };
  for (const pause of PAUSES_MS.slice(0, expectations.length > 0 ? undefined : SHORT_PAUSES)) {
    await setTimeout(pause);
    const after = await sceneOf(desktop, spot);
    outcome = {
      ...judge(expectations, after),
      changes: references.changes(spot.pid, before.widgets, after.widgets),
    };
    // A program that quits on a click may do so before it answers.
    if (refusal && after.isWindowOpen) {
      return { verdict: 'failed', reason: refusal.message, changes: outcome.changes };
    }
    if (expectations.length > 0 ? outcome.verdict === 'verified' : outcome.changes.length > 0) break;
  }
  return outcome;
}
