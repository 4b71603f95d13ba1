import { contextBridge, ipcRenderer, webUtils } from 'electron';
import type { NativeBridge } from '../shared/native.ts';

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
  pathOfFile: (file) => webUtils.getPathForFile(file),
};

contextBridge.exposeInMainWorld('benchtop', bridge);
