import { expect, test } from 'vitest';
import { isForWriting, isKeptByBrowser, isShellKey, labelOf, normalise, readingsOf } from './shortcuts.ts';

function press(key: string, code: string, held: string, more = {}) {
  const has = (name: string) => held.split(' ').includes(name);
  const modifiers = {
    ctrlKey: has('Control'),
    metaKey: has('Meta'),
    altKey: has('Alt'),
    shiftKey: has('Shift'),
  };
  return { key, code, ...modifiers, isComposing: false, getModifierState: has, ...more };
}

test.each([
  ['Russian', press('о', 'KeyJ', 'Control'), 'Ctrl+J'],
  ['French digits', press('&', 'Digit1', 'Control'), 'Ctrl+1'],
  ['German equals', press('=', 'Digit0', 'Control Shift'), 'Ctrl+='],
  ['German plus', press('+', 'BracketRight', 'Control'), 'Ctrl+='],
  ['a dead key', press('Dead', 'Backquote', 'Control'), 'Ctrl+`'],
  ['Option on a Mac', press('∑', 'KeyW', 'Meta Alt'), 'Meta+Alt+W'],
])('%s reaches its shortcut', (_name, event, shortcut) => {
  expect(readingsOf(event, event.metaKey)).toContain(shortcut);
});

test('a Latin letter means itself, wherever its key lies', () => {
  expect(readingsOf(press('h', 'KeyJ', 'Control'), false)).toEqual(['Ctrl+H']);
});

test('typing with AltGr or an input method is no shortcut', () => {
  expect(readingsOf(press('ś', 'KeyS', 'Control Alt AltGraph'), false)).toEqual([]);
  expect(readingsOf(press('j', 'KeyJ', 'Control', { isComposing: true }), false)).toEqual([]);
});

test("each platform's spelling", () => {
  expect(labelOf(normalise('Shift+Mod+p', true), true)).toBe('⇧⌘P');
  expect(labelOf(normalise('Mod+Alt+Left', false), false)).toBe('Ctrl+Alt+←');
});

test('knows whose a key is', () => {
  const keys = ['Ctrl+W', 'Ctrl+Shift+P', 'Ctrl+C', 'F1', 'Shift+A', 'Ctrl+1'];
  expect(keys.filter(isShellKey)).toEqual(['Ctrl+W', 'Ctrl+C', 'F1']);
  expect(keys.filter((key) => isKeptByBrowser(key, false))).toEqual(['Ctrl+W']);
  expect(keys.filter((key) => isForWriting(key, false))).toEqual(['Ctrl+C', 'Shift+A']);
});
