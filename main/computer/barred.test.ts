import { expect, test } from 'vitest';
import { chordOf, reasonToBar } from './barred.ts';

const app = (name: string, title = 'Untitled') => ({ pid: 1, name, windows: [{ step: '', title }] });

test.each([
  app('1Password 8'),
  app('Keychain Access'),
  app('gnome-terminal-server'),
  app('Google Chrome'),
  app('Benchtop'),
  app('some-browser', '● Benchtop — Some Browser'),
])('$name is barred', (barred) => {
  expect(reasonToBar(barred)).toBeDefined();
});

test.each([
  app('ImageJ', 'Documents/Benchtop/cells.tif'),
  app('Chromeleon'),
  app('Operant'),
  app('ArcGIS Pro'),
])('$name is not', (allowed) => {
  expect(reasonToBar(allowed)).toBeUndefined();
});

test("a program's shortcuts are read, and the desktop's are refused", () => {
  expect(chordOf('control+Shift+S', 'linux')).toEqual({ key: 's', held: ['Ctrl', 'Shift'] });
  expect(chordOf('Cmd++', 'darwin')).toEqual({ key: '+', held: ['Meta'] });
  for (const keys of ['Alt+Tab', 'Win+R', 'super', 'Ctrl+Alt+T']) {
    expect(() => chordOf(keys, 'win32')).toThrow('desktop');
  }
  expect(() => chordOf('Cmd+Space', 'darwin')).toThrow('desktop');
});
