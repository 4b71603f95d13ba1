import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../../e2e/support/scratch.ts';
import { EMPTY_LAYOUT, MAX_PANES } from '../../shared/domain/layout.ts';
import { addScreen } from '../../shared/layout/screens.ts';
import { stacksIn } from '../../shared/layout/tiles.ts';
import { readLayout, saveLayout } from './layout-store.ts';

const chat = (sessionId: string) => ({ kind: 'chat', state: { sessionId } });

function stored() {
  const stateDir = scratchFolder();
  saveLayout(stateDir, addScreen(EMPTY_LAYOUT, { id: 'work', panes: { a: chat('one'), b: chat('two') } }));
  const file = path.join(stateDir, 'layout.json');
  return { stateDir, file, text: readFileSync(file, 'utf8') };
}

test.each<[string, (text: string) => string, string[][]]>([
  ['an unknown kind of split', (text) => text.replace('"row"', '"spiral"'), [['a', 'b']]],
  ['a pane that is not one', (text) => text.replace('"kind": "chat"', '"kind": 3'), [['b']]],
  [
    'state that nests too deeply',
    (text) => text.replace('"one"', '['.repeat(2000) + ']'.repeat(2000)),
    [['b']],
  ],
  ['a bad field elsewhere', (text) => text.replace('248', '"wide"'), [['a'], ['b']]],
  ['a file cut short', (text) => text.slice(0, text.indexOf('"children"')), [['a', 'b']]],
  ['an empty file', () => '', []],
])('%s is set aside and explained, and the rest is kept', (_name, damage, stacks) => {
  const { stateDir, file, text } = stored();
  writeFileSync(file, damage(text));
  const layout = readLayout(stateDir);
  expect(
    layout.screens.flatMap(({ arrangement }) => stacksIn(arrangement)).map(({ panes }) => panes),
  ).toEqual(stacks);
  expect(layout.notice).toMatchObject({ code: 'layoutDamaged', params: { kept: stacks.flat().length } });
  expect(readFileSync(layout.notice.params.path, 'utf8')).toBe(damage(text));
  expect(readLayout(stateDir)).toEqual(layout);
});

test('a newer layout is refused, and left as it is', () => {
  const { stateDir, file } = stored();
  writeFileSync(file, '{"version": 2, "rooms": []}');
  expect(() => readLayout(stateDir)).toThrow('newer Benchtop');
  expect(() => saveLayout(stateDir, EMPTY_LAYOUT)).toThrow('newer Benchtop');
  expect(readFileSync(file, 'utf8')).toBe('{"version": 2, "rooms": []}');
});

test('a save from an old revision, or beyond a limit, changes nothing', () => {
  const { stateDir, file, text } = stored();
  const panes = Object.fromEntries(Array.from({ length: MAX_PANES }, (_, n) => [`p${n}`, chat('one')]));
  expect(() => saveLayout(stateDir, EMPTY_LAYOUT)).toThrow('has changed since');
  expect(() => saveLayout(stateDir, addScreen(readLayout(stateDir), { id: 'more', panes }))).toThrow(
    `${MAX_PANES} panes`,
  );
  expect(readFileSync(file, 'utf8')).toBe(text);
});
