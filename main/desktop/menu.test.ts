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
  expect(withDefaults.map(({ role }) => role)).toEqual(['resetZoom', 'zoomIn', 'zoomOut']);
  for (const { accelerator = 'F1', label = '' } of items) {
    expect(accelerator).toMatch(/^(Ctrl\+Shift\+\w|F\d+)$/);
    expect(label).not.toContain('&');
  }
});
