import type { Deed, Widget } from './widget.ts';

/** The program just before an action, or after it. */
export interface Scene {
  widgets: Widget[];
  /** What was acted on, if it is still there. */
  target: Widget | undefined;
  isWindowOpen: boolean;
}

/** What is read back to tell whether an action worked. */
export interface Expectation {
  expected: string;
  /** Undefined if it cannot be read. */
  actualIn: (scene: Scene) => string | undefined;
  isMet?: (actual: string) => boolean;
}

export interface Hopes {
  expectText?: string;
  expectClosed?: boolean;
}

const STATE_AFTER: Record<string, string> = {
  expand: 'expanded',
  collapse: 'collapsed',
  select: 'selected',
  focus: 'focused',
};

function inState(expected: string): Expectation {
  return {
    expected,
    actualIn: ({ target }) => target && (target.states.includes(expected) ? expected : `not ${expected}`),
  };
}

function countOf(text: string, { widgets }: Scene): number {
  const sought = text.toLowerCase();
  return widgets.filter(
    ({ name, value, states }) =>
      !states.includes('hidden') && `${name}\n${value ?? ''}`.toLowerCase().includes(sought),
  ).length;
}

function valueIn({ target }: Scene): string | undefined {
  return target?.value ?? undefined;
}

function ofAction(action: string, { role, states, value }: Widget): Expectation | undefined {
  const state = STATE_AFTER[action];
  if (state) return inState(state);
  if (action === 'increment' || action === 'decrement') {
    const sign = action === 'increment' ? 1 : -1;
    const isMet = (actual: string): boolean => Math.sign(Number(actual) - Number(value)) === sign;
    return { expected: `${sign > 0 ? 'above' : 'below'} ${value}`, actualIn: valueIn, isMet };
  }
  if (action !== 'press' && action !== 'toggle') return undefined;
  if (role === 'tab') return inState('selected');
  if (role === 'radio_button' || states.includes('unchecked')) return inState('checked');
  return states.includes('checked') && role !== 'menu_item' ? inState('unchecked') : undefined;
}

function ofDeed(deed: Deed, target: Widget): Expectation | undefined {
  if (deed.type === 'action') return ofAction(deed.action, target);
  if (deed.type === 'set') {
    const { value: expected } = deed;
    // A number field may show 5 as 5.00, but a sample called 007 is not one called 7.
    const isNumeric = !target.role.startsWith('text') && expected.trim() !== '';
    return {
      expected,
      actualIn: valueIn,
      isMet: (actual) => actual === expected || (isNumeric && Number(actual) === Number(expected)),
    };
  }
  if (deed.type !== 'type' || target.value === null) return undefined;
  const times = (text: string): number => text.split(deed.text).length;
  return {
    expected: `${deed.text} put in`,
    actualIn: valueIn,
    isMet: (actual) => times(actual) > times(target.value ?? ''),
  };
}

/** What the agent says that it expects comes on top of what the action itself implies. */
export function expectationsOf(
  deed: Deed,
  { expectText, expectClosed }: Hopes,
  before: Scene,
): Expectation[] {
  const implied = before.target && !expectClosed ? ofDeed(deed, before.target) : undefined;
  const expectations = implied ? [implied] : [];
  if (expectClosed) {
    const expected = 'the window is closed';
    expectations.push({ expected, actualIn: ({ isWindowOpen }) => (isWindowOpen ? 'it is open' : expected) });
  }
  if (expectText) {
    const expected = `“${expectText}” appears`;
    const earlier = countOf(expectText, before);
    // What was there already shows nothing.
    const actualIn = (scene: Scene): string | undefined => {
      const count = countOf(expectText, scene);
      if (count === 0) return 'it is not there';
      return count > earlier ? expected : undefined;
    };
    expectations.push({ expected, actualIn });
  }
  return expectations;
}

export type Verdict =
  | { verdict: 'verified' | 'failed'; expected: string; actual: string; reason?: string }
  | { verdict: 'failed' | 'unverified'; reason: string };

const SHOWN_LENGTH = 500;

export function judge(expectations: Expectation[], scene: Scene): Verdict {
  if (expectations.length === 0) {
    return {
      verdict: 'unverified',
      reason: 'It has no value to read back. See the changes, or give expectText or expectClosed.',
    };
  }
  const readings = expectations.map(({ expected, actualIn, isMet }) => {
    const actual = actualIn(scene);
    return { expected, actual, holds: actual !== undefined && (isMet?.(actual) ?? actual === expected) };
  });
  const missed = readings.find(({ actual, holds }) => actual !== undefined && !holds);
  const unread = readings.find(({ actual }) => actual === undefined);
  if (unread && !missed) {
    const cause = scene.target?.isSecret
      ? 'A password cannot be read back'
      : 'It cannot be read, or was so before';
    return { verdict: 'unverified', reason: `${cause}.` };
  }
  const listed = (part: 'expected' | 'actual'): string =>
    (missed ? [missed] : readings)
      .map((each) => each[part])
      .join('; ')
      .slice(0, SHOWN_LENGTH);
  return { verdict: missed ? 'failed' : 'verified', expected: listed('expected'), actual: listed('actual') };
}
