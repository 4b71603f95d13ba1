import { existsSync } from 'node:fs';
import { BrowserWindow, dialog, nativeTheme } from 'electron';
import { Problem } from '../../shared/problems/problem.ts';
import { errorCode } from '../platform/file-errors.ts';
import { packagePath } from '../platform/resources.ts';
import { PAGE_FILE, PAGE_URL } from './page.ts';

/** Shows the one window, and opens it first if need be. */
export async function showWindow(): Promise<void> {
  const [open] = BrowserWindow.getAllWindows();
  if (open) return bringForward(open);
  if (!existsSync(PAGE_FILE)) throw new Problem('pageNotBuilt');

  const window = new BrowserWindow({
    title: 'Benchtop',
    icon: packagePath('build/icons/icon.png'),
    width: 1360,
    height: 860,
    minWidth: 480,
    minHeight: 360,
    autoHideMenuBar: true,
    // Seen until the page paints.
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#1a1a1c' : '#ffffff',
    webPreferences: {
      preload: packagePath('out/preload/index.cjs'),
      contextIsolation: true,
      sandbox: true,
      nodeIntegration: false,
      webSecurity: true,
      webviewTag: false,
      // It would fetch dictionaries from Google.
      spellcheck: false,
    },
  });
  window.webContents.on('render-process-gone', (_event, { reason }) => void offerReload(window, reason));
  try {
    await window.loadURL(PAGE_URL);
  } catch (error) {
    // Closing or reloading the window while it loads is no failure.
    if (!window.isDestroyed() && errorCode(error) !== 'ERR_ABORTED') throw error;
  }
}

export function bringForward(window: BrowserWindow): void {
  if (window.isDestroyed()) return;
  if (window.isMinimized()) window.restore();
  window.show();
}

export function reloadWindows(): void {
  for (const window of BrowserWindow.getAllWindows()) window.reload();
}

async function offerReload(window: BrowserWindow, reason: string): Promise<void> {
  if (reason === 'clean-exit') return;
  const { response } = await dialog.showMessageBox(window, {
    type: 'error',
    message: `The window stopped working (${reason}).`,
    detail: 'Your conversations and runs are saved, and agents are still at work.',
    buttons: ['Reload', 'Close'],
    cancelId: 1,
  });
  if (response === 0) window.reload();
  else window.close();
}
