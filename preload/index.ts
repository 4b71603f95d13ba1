import { contextBridge, ipcRenderer, webUtils } from 'electron';
import { COMMAND_CHANNEL, type NativeBridge } from '../shared/native.ts';

type Reply<Value> = { value: Value } | { failure: string };

async function call<Value>(name: keyof NativeBridge, argument?: unknown): Promise<Value> {
  const reply: Reply<Value> = await ipcRenderer.invoke(name, argument);
  if ('failure' in reply) throw new Error(reply.failure);
  return reply.value;
}

const bridge: NativeBridge = {
  gateway: () => call('gateway'),
  chooseFolder: () => call('chooseFolder'),
  reveal: (absolutePath) => call('reveal', absolutePath),
  openLink: (url) => call('openLink', url),
  notify: (notice) => call('notify', notice),
  setMenus: (menus) => call('setMenus', menus),
  onCommand(listener) {
    // The event stays here, since it would hand the page all of `ipcRenderer`.
    const relay = (_event: unknown, commandId: string): void => listener(commandId);
    ipcRenderer.on(COMMAND_CHANNEL, relay);
    return () => void ipcRenderer.off(COMMAND_CHANNEL, relay);
  },
  pathOfFile: (file) => webUtils.getPathForFile(file),
};

contextBridge.exposeInMainWorld('benchtop', bridge);
