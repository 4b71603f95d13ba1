import { expect, test } from 'vitest';
import { menuTemplate } from './menu.ts';

function itemsOf(menu) {
  return menu.flatMap((item) => [item, ...itemsOf(item.submenu ?? [])]);
}

test('macOS has the Edit menu that copy and paste depend on', () => {
  expect(menuTemplate('darwin')).toContainEqual({ role: 'editMenu' });
});

test.each(['linux', 'win32'] as const)("on %s no item takes a shell's key", (platform) => {
  const items = itemsOf(menuTemplate(platform));
  // A role with no accelerator brings its default, which is Ctrl and a letter for most.
  const withDefaults = items.filter(({ role, accelerator }) => role && !accelerator);
  expect(withDefaults.map(({ role }) => role)).toEqual([]);
  for (const { accelerator = 'F1', label = '' } of items) {
    expect(accelerator).toMatch(/^(Ctrl\+Shift\+\w|F\d+)$/);
    expect(label).not.toContain('&');
  }
});

const PANE = {
  id: 'pane',
  label: 'Pane',
  sections: [
    [{ id: 'pane.close', label: 'Save & close', shortcut: 'Ctrl+W' }],
    [],
    [{ id: 'go.jump', label: 'Jump', shortcut: 'Meta+J' }],
  ],
};

test("a command's shortcut is shown, and left for the page to handle", () => {
  const { submenu } = menuTemplate('linux', [PANE]).find(({ label }) => label === 'Pane');
  expect(submenu).toMatchObject([
    { label: 'Save && close', accelerator: 'Ctrl+W', registerAccelerator: false },
    { type: 'separator' },
    { label: 'Jump', registerAccelerator: false },
  ]);
});

test('on macOS, where the menu always listens, it takes only shortcuts with Command', () => {
  const { submenu } = menuTemplate('darwin', [PANE]).find(({ label }) => label === 'Pane');
  expect(itemsOf(submenu).map(({ accelerator }) => accelerator)).toEqual([undefined, undefined, 'Command+J']);
});
