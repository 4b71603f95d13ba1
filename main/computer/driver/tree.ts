import xa11y, { type Element } from '@crowecawcaw/xa11y';
import { Problem } from '../../../shared/problems/problem.ts';
import type { Place, RunningApp, Widget } from '../widget.ts';

const MAX_WIDGETS = 400;
const MAX_DEPTH = 40;
/** The system lists an element's children all at once, and these can have a hundred thousand. */
const COLLECTIONS = new Set(['table', 'list', 'tree', 'web_area']);
const TEXTS = new Set(['text_field', 'text_area']);
const MAX_VALUE_LENGTH = 100_000;

/** Names each by what is least likely to change, and counts those that are alike. */
function withSteps(elements: Element[]): [step: string, element: Element][] {
  const counts = new Map<string, number>();
  return elements.map((element) => {
    const kind = `${element.role} ${element.stableId ?? element.name ?? ''}`;
    const count = (counts.get(kind) ?? 0) + 1;
    counts.set(kind, count);
    return [`${kind} ${count}`, element];
  });
}

export async function listApps(): Promise<RunningApp[]> {
  const apps = await Promise.all(
    (await xa11y.App.list()).map(async (app) => ({
      pid: app.pid ?? 0,
      name: app.name,
      // One may quit meanwhile.
      windows: withSteps(await app.windows().catch(() => [])).map(([step, { name }]) => ({
        step,
        title: name ?? '',
      })),
    })),
  );
  return apps.filter(({ pid, windows }) => pid > 0 && windows.length > 0);
}

/** Found afresh each time, since an `Element` holds only what was true when it was fetched. */
export async function locate({
  pid,
  steps: [first, ...rest],
}: Place): Promise<{ window: Element; element: Element }> {
  const pick = (elements: Element[], step?: string): Element | undefined =>
    withSteps(elements).find(([each]) => each === step)?.[1];
  const app = (await xa11y.App.list()).find((each) => each.pid === pid);
  const window = pick((await app?.windows().catch(() => [])) ?? [], first);
  if (!window) throw new Problem('computerWindowClosed');
  let element = window;
  for (const step of rest) {
    const child = pick(await element.children().catch(() => []), step);
    if (!child) throw new Problem('computerRefStale');
    element = child;
  }
  return { window, element };
}

/** Each system marks a password field in its own way. */
function isSecret({ raw }: Element): boolean {
  return Object.entries(raw).some(([key, value]) =>
    key.endsWith('role') ? /password|secure/i.test(String(value)) : /password/i.test(key) && value === true,
  );
}

function describe(element: Element, steps: string[]): Widget {
  const { role, checked, expanded } = element;
  const secret = isSecret(element);
  const value = element.value ?? element.numericValue?.toString() ?? (TEXTS.has(role) ? '' : null);
  const states = {
    checked: checked === 'on',
    unchecked: checked === 'off' && role !== 'menu_item',
    mixed: checked === 'mixed',
    selected: element.selected,
    expanded: expanded === true,
    collapsed: expanded === false,
    focused: element.focused,
    disabled: !element.enabled,
    'read-only': TEXTS.has(role) && !element.editable,
    hidden: !element.visible,
  };
  return {
    steps,
    role,
    name: element.name ?? '',
    value: secret ? null : (value?.slice(0, MAX_VALUE_LENGTH) ?? null),
    isSecret: secret,
    states: Object.entries(states).flatMap(([state, holds]) => (holds ? state : [])),
    actions: element.actions,
    isUnopened: true,
  };
}

interface Branch {
  widget: Widget;
  element: Element;
  children: Branch[];
}

function branchOf(element: Element, steps: string[]): Branch {
  return { element, widget: describe(element, steps), children: [] };
}

function inOrder({ widget, children }: Branch): Widget[] {
  return [widget, ...children.flatMap(inOrder)];
}

/** Breadth first, so that a large part does not crowd out the rest. They are returned in reading order. */
export async function readTree(place: Place): Promise<Widget[]> {
  const root = branchOf((await locate(place)).element, place.steps);
  const queue = [root];
  for (const branch of queue) {
    const { element, widget } = branch;
    const isClosed =
      COLLECTIONS.has(widget.role) || queue.length >= MAX_WIDGETS || widget.steps.length > MAX_DEPTH;
    if (branch !== root && isClosed) continue;
    const children = await element.children().catch(() => []);
    // Only that which was asked for may be of any length.
    if (branch !== root && children.length > MAX_WIDGETS) continue;
    widget.isUnopened = false;
    branch.children = withSteps(children).map(([step, child]) => branchOf(child, [...widget.steps, step]));
    for (const child of branch.children) queue.push(child);
  }
  return inOrder(root);
}

export async function readWidget(place: Place): Promise<Widget> {
  return { ...describe((await locate(place)).element, place.steps), isUnopened: false };
}
