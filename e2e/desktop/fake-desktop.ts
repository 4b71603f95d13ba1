import { fork } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { runInNewContext } from 'node:vm';
import { expect, onTestFinished } from 'vitest';
import type { NativeBridge } from '../../shared/native.ts';
import { REPOSITORY, type Sandbox } from '../support/sandbox.ts';

export const FAKE_ELECTRON = path.join(import.meta.dirname, 'fake-electron-main.ts');
export const PAGE = 'benchtop://app/';

/** Runs the built shell on a fake Electron, in a process of its own. Messages cross as structured clones. */
export function startDesktop(sandbox: Sandbox, { env = {}, flags = ['--from-terminal'] } = {}) {
  const child = fork(FAKE_ELECTRON, [REPOSITORY, ...flags], {
    env: { ...sandbox.env, ...env },
    execArgv: [],
    serialization: 'advanced',
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
  });
  const exitCode = once(child, 'close').then(([code]) => code);
  onTestFinished(async () => {
    child.kill();
    await exitCode;
  });

  const calls = [];
  const waiting = [];
  child.on('message', ({ call, id, result }) => (call ? calls.push(call) : waiting[id](result)));
  const act = (action: string, ...args: unknown[]) =>
    new Promise((resolve) => child.send({ id: waiting.push(resolve) - 1, action, args }));
  const callsOf = (wanted: string) => calls.filter(([name]) => name === wanted).map(([, ...args]) => args);

  return {
    pid: child.pid,
    exitCode,
    calls,
    callsOf,
    act,
    opened: () => expect.poll(() => callsOf('loadURL')).toEqual([[PAGE]]),
    /** What the window's preload gives to a frame. */
    bridge: (frame: object | null = { url: PAGE, parent: null }) =>
      runPreload(callsOf('BrowserWindow')[0][0].webPreferences.preload, (...args) =>
        act('invoke', frame, ...args),
      ),
  };
}

/** As a sandboxed renderer does: a plain script, with no globals of Node and next to no modules. */
function runPreload(file: string, invoke: (...args: unknown[]) => unknown): NativeBridge {
  const world = {};
  const electron = {
    contextBridge: { exposeInMainWorld: (name, api) => (world[name] = api) },
    ipcRenderer: { invoke },
    webUtils: { getPathForFile: ({ name }) => `/dropped/${name}` },
  };
  const require = (name: string) => {
    if (name !== 'electron') throw new Error(`module not found: ${name}`);
    return electron;
  };
  runInNewContext(readFileSync(file, 'utf8'), { require });
  expect(Object.keys(world)).toEqual(['benchtop']);
  return world.benchtop;
}
