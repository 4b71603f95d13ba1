import path from 'node:path';
import { parseArgs } from 'node:util';
import { app, dialog, Menu } from 'electron';
import type { NativeMenu } from '../../shared/native.ts';
import { messageOf, reportOf } from '../../shared/problems/problem.ts';
import { warn } from '../cli/output.ts';
import type { Environment } from '../platform/environment.ts';
import { createStateDir, type Locations, resolveLocations } from '../platform/locations.ts';
import { loginEnvironment } from '../platform/login-shell.ts';
import { thisSystem } from '../platform/paths.ts';
import { commandItems } from './command-items.ts';
import { HostLink } from './host-link.ts';
import { menuTemplate } from './menu.ts';
import { answerNativeCalls } from './native-calls.ts';
import { registerPageScheme, servePage } from './page.ts';
import { confineContents, restrictPermissions } from './security.ts';
import { stayAwakeWhile } from './staying-awake.ts';
import { reloadWindows, showWindow } from './window.ts';

const APP_ID = 'org.benchtop.app';

interface Flags extends Partial<Locations> {
  /** Started by the `benchtop` command, whose environment is already the user's. */
  fromTerminal: boolean;
}

function readFlags(): Flags {
  // Not strict, because Chromium's own switches come along.
  const { values } = parseArgs({
    args: process.argv.slice(1),
    strict: false,
    options: { 'state-dir': { type: 'string' }, workspace: { type: 'string' } },
  });
  const text = (value: unknown): string | undefined => (typeof value === 'string' ? value : undefined);
  return {
    stateDir: text(values['state-dir']),
    workspace: text(values.workspace),
    fromTerminal: values['from-terminal'] === true,
  };
}

function fail(error: unknown): void {
  const { message } = reportOf(error);
  warn(message);
  dialog.showErrorBox('Benchtop cannot run', message);
  app.exit(1);
}

function userEnvironment({ fromTerminal }: Flags): Environment | Promise<Environment> {
  if (fromTerminal) return process.env;
  return loginEnvironment(thisSystem()).catch((error: unknown) => {
    warn(`${messageOf(error)}. Programs that your shell adds to PATH may not be found.`);
    return process.env;
  });
}

async function open(host: HostLink, environment: Environment | Promise<Environment>): Promise<void> {
  const showMenus = (menus?: NativeMenu[], onCommand?: (commandId: string) => void): void => {
    const template = menuTemplate(process.platform, menus, onCommand, commandItems(environment));
    Menu.setApplicationMenu(Menu.buildFromTemplate(template));
  };
  await Promise.all([app.whenReady(), host.address()]);
  restrictPermissions();
  servePage(() => host.address());
  answerNativeCalls({ gateway: () => host.address(), showMenus });
  showMenus();
  stayAwakeWhile(() => host.isWorking());
  app.on('second-instance', () => void showWindow().catch(fail));
  app.on('activate', () => void showWindow().catch(fail));
  await showWindow();
}

function start(): void {
  const flags = readFlags();
  const locations = resolveLocations(flags);
  createStateDir(locations.stateDir);
  // Electron keeps its lock in this folder, so each state folder has a window of its own.
  app.setPath('userData', path.join(locations.stateDir, 'desktop'));
  if (!app.requestSingleInstanceLock()) return app.exit(0);

  if (process.platform === 'win32') app.setAppUserModelId(APP_ID);
  registerPageScheme();
  app.on('web-contents-created', (_event, contents) => confineContents(contents));

  const options = { ...locations, environment: userEnvironment(flags) };
  const host = new HostLink(options, { onMoved: reloadWindows, onFailure: fail });
  app.on('window-all-closed', () => {
    if (process.platform !== 'darwin') app.quit();
  });
  app.on('will-quit', (event) => {
    event.preventDefault();
    host.close().then(() => app.exit(0), fail);
  });
  // Never awaited here: Electron becomes ready only after this module has been evaluated.
  open(host, options.environment).catch(fail);
}

try {
  start();
} catch (error) {
  fail(error);
}
