// The part of Electron's main-process API that the shell uses, with Electron's rules about what may be called when.
import { EventEmitter } from 'node:events';

const ready = Promise.withResolvers<void>();
let isReady = false;
const windows: BrowserWindow[] = [];
const handlers = new Map();
const installed = { menu: undefined, page: undefined, check: undefined, request: undefined };

function report(name: string, ...args: unknown[]) {
  process.send?.({ call: [name, ...args] });
}

function only(when: 'before' | 'after', name: string, ...args: unknown[]) {
  if (isReady !== (when === 'after')) throw new Error(`${name} may be called only ${when} the app is ready`);
  report(name, ...args);
}

/** Emits an event that a listener may cancel, and says whether one did. */
function isPrevented(emitter: EventEmitter, name: string, details = {}) {
  let prevented = false;
  emitter.emit(name, { ...details, preventDefault: () => (prevented = true) });
  return prevented;
}

export const app = Object.assign(new EventEmitter(), {
  whenReady: () => ready.promise,
  setPath: (name, folder) => only('before', 'setPath', name, folder),
  requestSingleInstanceLock() {
    report('requestSingleInstanceLock');
    return !process.env.FAKE_SECOND_INSTANCE;
  },
  quit: () => isPrevented(app, 'will-quit') || app.exit(0),
  exit: (code) => process.exit(code),
});

export class BrowserWindow {
  static getAllWindows = () => windows;
  static fromWebContents = (contents) => windows.find((window) => window.webContents === contents) ?? null;

  openHandler;
  webContents = Object.assign(new EventEmitter(), {
    send: (...args) => report('send', ...args),
    setWindowOpenHandler: (handler) => (this.openHandler = handler),
  });

  constructor(options) {
    only('after', 'BrowserWindow', options);
    windows.push(this);
    app.emit('web-contents-created', {}, this.webContents);
  }

  loadURL = async (url) => report('loadURL', url);
  reload = () => report('reload');
  show = () => report('show');
  isDestroyed = () => false;
  isMinimized = () => false;
}

export class Notification extends EventEmitter {
  show: () => void;

  constructor(options) {
    super();
    this.show = () => report('Notification', options);
  }
}

export const protocol = {
  registerSchemesAsPrivileged: (schemes) => only('before', 'registerSchemesAsPrivileged', schemes),
  handle(scheme, handler) {
    only('after', 'handle', scheme);
    installed.page = handler;
  },
};

export const session = {
  get defaultSession() {
    only('after', 'defaultSession');
    return {
      setPermissionCheckHandler: (handler) => (installed.check = handler),
      setPermissionRequestHandler: (handler) => (installed.request = handler),
    };
  },
};

export const dialog = {
  showErrorBox: (title, content) => report('showErrorBox', title, content),
  showOpenDialog: async () => ({ canceled: false, filePaths: ['/chosen'] }),
  async showMessageBox(...args) {
    report('showMessageBox', args.at(-1));
    return { response: 0 };
  },
};
export const shell = {
  openExternal: async (url) => report('openExternal', url),
  showItemInFolder: (file) => report('showItemInFolder', file),
};
export const ipcMain = { handle: (channel, handler) => handlers.set(channel, handler) };
export const Menu = {
  buildFromTemplate: (template) => template,
  setApplicationMenu(menu) {
    installed.menu = menu;
    report('menu');
  },
};
export const powerSaveBlocker = {
  start: (type) => (only('after', 'stayAwake', type), 0),
  stop: (id) => report('maySleep', id),
};
export const nativeTheme = { shouldUseDarkColors: false };

/** What Chromium and the user would do to the app. */
export const outside = {
  becomeReady() {
    isReady = true;
    ready.resolve();
  },
  emit: (name) => app.emit(name),
  quit: () => app.quit(),
  crash: () => windows[0].webContents.emit('render-process-gone', {}, { reason: 'oom' }),
  invoke: (senderFrame, channel, argument) =>
    handlers.get(channel)({ sender: windows[0].webContents, senderFrame }, argument),
  choose: (menu, item) =>
    installed.menu
      .find(({ label }) => label === menu)
      .submenu.find(({ label }) => label === item)
      .click(),
  isPrevented: (name, url) => isPrevented(windows[0].webContents, name, { url }),
  openWindow: (url) => windows[0].openHandler({ url }),
  async permission(name, requestingUrl) {
    const granted = await new Promise((answer) => installed.request({}, name, answer, { requestingUrl }));
    return [installed.check({}, name, requestingUrl), granted];
  },
  async fetch(url) {
    const response = await installed.page(new Request(url));
    return {
      status: response.status,
      headers: Object.fromEntries(response.headers),
      text: await response.text(),
    };
  },
};
