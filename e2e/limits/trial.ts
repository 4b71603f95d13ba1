import { expect } from 'vitest';
import { messageOf, reportOf } from '../../shared/problems/problem.ts';
import type { Host } from './host.ts';
import type { Limit } from './table.ts';

export type Trial = ((limit: Limit, host: Host) => Promise<void>) & { isHeavy?: boolean };

/** By subject, and then by the limit's name. */
export type Trials = Record<string, Record<string, Trial>>;

/** Brings the product `count` of what is limited. */
type Attempt = (count: number, host: Host) => unknown;

async function outcomeOf(attempt: Attempt, count: number, host: Host): Promise<string> {
  try {
    await attempt(count, host);
    return 'accepted';
  } catch (error) {
    return `${reportOf(error).code}: ${messageOf(error)}`;
  }
}

/** One more than the limit is refused, in words that give the table's figure. `sign` is a problem's code, or some words. */
export function refused(sign: string, attempt: Attempt): Trial {
  return async ({ value, figure }, host) => {
    const outcome = await outcomeOf(attempt, value + 1, host);
    expect(outcome).toContain(sign);
    expect(outcome.replaceAll(',', '')).toMatch(new RegExp(`(?<![\\w.])(${value}|${figure})\\b`));
  };
}

/** The limit is accepted, and one more is refused. */
export function edge(sign: string, attempt: Attempt): Trial {
  return async ({ value }, host) => {
    expect(await outcomeOf(attempt, value, host)).toBe('accepted');
    expect(await outcomeOf(attempt, value + 1, host)).toContain(sign);
  };
}

/** For a cut: `isCut` looks for its sign, which one more than the limit shows, and the limit does not. */
export function cut(isCut: Attempt): Trial {
  return async ({ value }, host) => {
    expect([await isCut(value, host), await isCut(value + 1, host)]).toEqual([false, true]);
  };
}

/** For a cut that is dear to reach: of one more than the limit, `kept` counts what is left. */
export function keeps(kept: Attempt): Trial {
  return async ({ value }, host) => expect(await kept(value + 1, host)).toBe(value);
}

/** Leaves a trial to the slow tests. */
export function heavy(trial: Trial): Trial {
  return Object.assign(trial, { isHeavy: true });
}

export function times<Item>(length: number, item: (at: number) => Item): Item[] {
  return Array.from({ length }, (_, at) => item(at));
}

export function letters(count: number): string {
  return 'x'.repeat(count);
}

export async function repeat(count: number, step: (at: number) => unknown): Promise<void> {
  for (let at = 0; at < count; at += 1) await step(at);
}
