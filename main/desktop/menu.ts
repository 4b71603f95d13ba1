import type { MenuItemConstructorOptions as MenuItem } from 'electron';

const SEPARATOR: MenuItem = { type: 'separator' };
const ZOOM: MenuItem[] = [{ role: 'resetZoom' }, { role: 'zoomIn' }, { role: 'zoomOut' }];

/** Shortcuts use Command, which no shell does. Without the Edit menu, copy and paste do not work at all. */
const MAC: MenuItem[] = [
  { role: 'appMenu' },
  // Command+W is left for closing a pane.
  { label: 'File', submenu: [{ role: 'close', accelerator: 'Command+Shift+W' }] },
  { role: 'editMenu' },
  {
    label: 'View',
    submenu: [
      { role: 'reload' },
      { role: 'toggleDevTools' },
      SEPARATOR,
      ...ZOOM,
      { role: 'togglefullscreen' },
    ],
  },
  { role: 'windowMenu' },
];

/** Ctrl or Alt with a letter belongs to the shell in a terminal pane, so no label has a `&` either. */
const ELSEWHERE: MenuItem[] = [
  { label: 'File', submenu: [{ role: 'quit', accelerator: 'Ctrl+Shift+Q' }] },
  {
    label: 'View',
    submenu: [
      { role: 'reload', accelerator: 'Ctrl+Shift+R' },
      { role: 'toggleDevTools', accelerator: 'Ctrl+Shift+I' },
      SEPARATOR,
      ...ZOOM,
      { role: 'togglefullscreen', accelerator: 'F11' },
    ],
  },
];

export function menuTemplate(platform: NodeJS.Platform): MenuItem[] {
  return platform === 'darwin' ? MAC : ELSEWHERE;
}
