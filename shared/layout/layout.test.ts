import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { EDGES, EMPTY_LAYOUT, Layout, MAX_DEPTH } from '../domain/layout.ts';
import { boxesOf, neighbourOf } from './geometry.ts';
import { addPane, closePane, movePane, reopenPane, resize, revealPane, setMaximised } from './panes.ts';
import { placeFor } from './placement.ts';
import { addScreen, closeScreen, moveScreen, reopenScreen } from './screens.ts';
import { checkLimits, withSoundScreens } from './soundness.ts';
import { grown, stacksIn } from './tiles.ts';

const SEEDED = { seed: 4, numRuns: 300 };
const paneId = fc.constantFrom(...'abcdefgh'.split(''));
const screenId = fc.constantFrom('main', 'main', 'main', 'other');
const destination = fc.record({
  screenId,
  beside: fc.option(paneId, { nil: undefined }),
  before: fc.option(paneId, { nil: undefined }),
  side: fc.constantFrom(...EDGES, 'centre'),
});
const addition = fc.tuple(
  fc.constant(addPane),
  paneId,
  fc.constant({ kind: 'chat', state: {} }),
  destination,
);
const move = fc.tuple(fc.constant(movePane), paneId, destination);
const repeatable = fc.oneof(
  { arbitrary: addition, weight: 6 },
  fc.tuple(fc.constantFrom(closePane, reopenPane, revealPane), paneId),
  fc.tuple(fc.constant(setMaximised), paneId, fc.boolean()),
  fc.tuple(fc.constant(addScreen), fc.constant({ id: 'other' })),
  fc.tuple(fc.constant(moveScreen), screenId, fc.nat(2)),
  fc.tuple(fc.constantFrom(closeScreen, reopenScreen), fc.constant('other'), fc.constant('spare')),
);
const growth = fc.tuple(
  fc.constant(grow),
  paneId,
  fc.constantFrom('row', 'column'),
  fc.integer({ min: -200, max: 200 }),
);
const layouts = fc
  .array(fc.oneof({ arbitrary: repeatable, weight: 4 }, move, growth), { maxLength: 30, size: 'max' })
  .map((steps) => steps.reduce(apply, EMPTY_LAYOUT));

function apply(layout, [operation, ...args]) {
  return operation(layout, ...args);
}

function grow(layout, id, direction, percent) {
  const [{ id: first, arrangement }] = layout.screens;
  return arrangement ? resize(layout, first, grown(arrangement, id, direction, percent)) : layout;
}

function paneIdsOf(layout) {
  return layout.screens.flatMap(({ panes }) => Object.keys(panes)).toSorted();
}

function shapeOf(tile) {
  return tile.type === 'stack'
    ? tile.panes.join('+')
    : `${tile.type}(${tile.children.map(shapeOf).join(' ')})`;
}

/** Opens panes, named by their kinds, wherever they go by themselves. */
function opened(...names: string[]) {
  return names.reduce((layout, name) => {
    const kind = name.replace(/\d/, '');
    const place = placeFor(layout.screens[0], { kind, side: kind === 'chat' ? 'left' : 'right' });
    return addPane(layout, name, { kind, state: {} }, { ...place, screenId: 'main' });
  }, EMPTY_LAYOUT);
}

describe('after any changes', () => {
  test('the layout is valid, and its stacks tile each Screen', async () => {
    await fc.assert(
      fc.property(layouts, (layout) => {
        expect(withSoundScreens(Layout.parse(layout))).toEqual(layout);
        for (const { arrangement, panes } of layout.screens.filter((screen) => screen.arrangement)) {
          const areas = boxesOf(arrangement).map(({ width, height }) => width * height);
          expect(areas.reduce((sum, area) => sum + area)).toBeCloseTo(1);
          expect(
            stacksIn(arrangement)
              .flatMap((stack) => stack.panes)
              .toSorted(),
          ).toEqual(Object.keys(panes).toSorted());
        }
      }),
      SEEDED,
    );
  });

  test('a change that is sent twice counts once', async () => {
    await fc.assert(
      fc.property(layouts, repeatable, (layout, step) => {
        expect(apply(apply(layout, step), step)).toEqual(apply(layout, step));
      }),
      SEEDED,
    );
  });

  test('neither a move, nor closing and reopening, loses a pane', async () => {
    await fc.assert(
      fc.property(layouts, move, (layout, step) => {
        const ids = paneIdsOf(layout);
        expect(paneIdsOf(apply(layout, step))).toEqual(ids);
        for (const id of ids) expect(paneIdsOf(reopenPane(closePane(layout, id), id))).toEqual(ids);
      }),
      SEEDED,
    );
  });
});

test.each([
  ['chat viewer terminal', 'row(chat column(viewer terminal))'],
  ['viewer chat viewer2 chat2', 'row(chat+chat2 viewer+viewer2)'],
  ['chat viewer editor', 'row(chat viewer+editor)'],
  ['chat terminal terminal2', 'column(chat terminal+terminal2)'],
  ['chat empty viewer', 'row(chat viewer)'],
])('%s open as %s', (names, shape) => {
  expect(shapeOf(opened(...names.split(' ')).screens[0].arrangement)).toBe(shape);
});

test.each(['chat', 'viewer', 'terminal', 'terminal2'])('a reopened %s goes back to its place', (id) => {
  const layout = opened('chat', 'viewer', 'terminal', 'terminal2');
  expect(shapeOf(reopenPane(closePane(layout, id), id).screens[0].arrangement)).toBe(
    shapeOf(layout.screens[0].arrangement),
  );
});

test('the neighbour is the stack that shares most of the edge', () => {
  const [{ arrangement }] = opened('chat', 'viewer', 'terminal').screens;
  const around = (id: string) => EDGES.map((edge) => neighbourOf(arrangement, id, edge)?.active);
  expect(around('chat')).toEqual([undefined, 'viewer', undefined, undefined]);
  expect(around('terminal')).toEqual(['chat', undefined, 'viewer', undefined]);
});

test('splits nest as deep as the limit, and no deeper', () => {
  const nested = (depth: number) =>
    Array.from({ length: depth + 1 }).reduce(
      (layout, _unused, n) =>
        addPane(
          layout,
          `p${n}`,
          { kind: 'chat', state: {} },
          { screenId: 'main', beside: `p${n - 1}`, side: n % 2 ? 'right' : 'bottom' },
        ),
      EMPTY_LAYOUT,
    );
  checkLimits(Layout.parse(nested(MAX_DEPTH)));
  expect(() => checkLimits(nested(MAX_DEPTH + 1))).toThrow(`nested ${MAX_DEPTH} deep`);
});
