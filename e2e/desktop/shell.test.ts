import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { connect } from '../../main/gateway/client.ts';
import { findRunningHost, isClaimed } from '../../main/host/presence.ts';
import { Puppet } from '../support/puppet.ts';
import { Sandbox } from '../support/sandbox.ts';
import { PAGE, startDesktop } from './fake-desktop.ts';

async function openDesktop(sandbox = new Sandbox(), options?) {
  const desktop = startDesktop(sandbox, options);
  await desktop.opened();
  return desktop;
}

async function hostPid(desktop) {
  using connection = await connect(await desktop.bridge().gateway());
  return (await connection.api.system.about()).pid;
}

describe('the built shell, on a fake Electron', () => {
  test('runs the host in its own process, keeps to one window, and shuts down cleanly', async () => {
    const sandbox = new Sandbox();
    const desktop = await openDesktop(sandbox);
    expect(desktop.calls.slice(0, 2)).toEqual([
      ['setPath', 'userData', path.join(sandbox.stateDir, 'desktop')],
      ['requestSingleInstanceLock'],
    ]);
    expect(await hostPid(desktop)).toBe(desktop.pid);

    await desktop.act('emit', 'second-instance');
    expect(desktop.callsOf('show')).toHaveLength(1);
    expect(desktop.callsOf('BrowserWindow')).toHaveLength(1);
    await desktop.act('crash');
    await expect.poll(() => desktop.callsOf('reload')).toHaveLength(1);

    void desktop.act('quit');
    expect(await desktop.exitCode).toBe(0);
    expect(isClaimed(sandbox.stateDir)).toBe(false);
    expect(readFileSync(path.join(sandbox.stateDir, 'logs/host.log'), 'utf8')).toContain('stopped');
  });

  test('keeps the computer awake while an agent works, and no longer', async () => {
    const sandbox = new Sandbox();
    const desktop = await openDesktop(sandbox);
    using connection = await connect(await desktop.bridge().gateway());
    const { api } = connection;
    await using puppet = await Puppet.join(api);
    const answer = Promise.withResolvers<void>();
    puppet.play = () => answer.promise;
    const { id: projectId } = await api.projects.open({ path: sandbox.project });
    const { id: sessionId } = await api.sessions.create({ projectId, agent: 'puppet' });
    await api.sessions.send({ sessionId, text: 'Work' });

    await expect.poll(() => desktop.callsOf('stayAwake')).toEqual([['prevent-app-suspension']]);
    expect(desktop.callsOf('maySleep')).toEqual([]);
    answer.resolve();
    await expect.poll(() => desktop.callsOf('maySleep')).toEqual([[0]]);
  });

  test('leaves the state folder alone as a second instance', async () => {
    const sandbox = new Sandbox();
    expect(await startDesktop(sandbox, { env: { FAKE_SECOND_INSTANCE: '1' } }).exitCode).toBe(0);
    expect(existsSync(path.join(sandbox.stateDir, 'host.lock'))).toBe(false);
  });

  test('attaches to a running host, and leaves it running', async () => {
    const sandbox = new Sandbox();
    const { api } = await sandbox.serve();
    const desktop = await openDesktop(sandbox);
    const pid = await hostPid(desktop);
    void desktop.act('quit');
    expect(await desktop.exitCode).toBe(0);
    expect(await api.system.about()).toMatchObject({ pid });
  });

  test('takes over when the host that it attached to is killed', async () => {
    const sandbox = new Sandbox();
    const server = await sandbox.serve();
    const desktop = await openDesktop(sandbox);
    server.child.kill('SIGKILL');
    await expect.poll(() => desktop.callsOf('reload')).toHaveLength(1);
    expect(await hostPid(desktop)).toBe(desktop.pid);
    expect(findRunningHost(sandbox.stateDir)).toEqual(await desktop.bridge().gateway());
  });

  test('shows why it cannot start', async () => {
    const sandbox = new Sandbox();
    writeFileSync(path.join(sandbox.folder('state'), 'access.json'), '{');
    const desktop = startDesktop(sandbox);
    expect(await desktop.exitCode).toBe(1);
    expect(desktop.callsOf('showErrorBox')[0][1]).toMatch(/access\.json cannot be read/);
    expect(desktop.callsOf('BrowserWindow')).toEqual([]);
  });

  test('opens the window while the login shell has not answered', async () => {
    const sandbox = new Sandbox();
    const shell = path.join(sandbox.root, 'slow-shell');
    writeFileSync(shell, '#!/bin/sh\necho $$ > "$HOME/pid"\nwhile [ -d "$HOME" ]; do sleep 0.1; done\n', {
      mode: 0o755,
    });
    await openDesktop(sandbox, { env: { SHELL: shell }, flags: [] });
    const pidFile = path.join(sandbox.home, 'pid');
    await expect.poll(() => readFileSync(pidFile, 'utf8')).toMatch(/\d\n/);
    expect(process.kill(Number(readFileSync(pidFile, 'utf8')))).toBe(true);
  });

  test('isolates the page, and denies navigation, windows and permissions', async () => {
    const { act, callsOf } = await openDesktop();
    expect(callsOf('BrowserWindow')[0][0].webPreferences).toMatchObject({
      contextIsolation: true,
      sandbox: true,
      nodeIntegration: false,
      webSecurity: true,
      webviewTag: false,
    });
    expect(await act('isPrevented', 'will-navigate', PAGE)).toBe(false);
    expect(await act('isPrevented', 'will-attach-webview')).toBe(true);
    for (const url of ['https://example.org/', 'file:///data/report.html', 'benchtop://app.example/']) {
      expect(await act('isPrevented', 'will-navigate', url)).toBe(true);
      expect(await act('openWindow', url)).toEqual({ action: 'deny' });
      expect(await act('permission', 'clipboard-sanitized-write', url)).toEqual([false, false]);
    }
    expect(callsOf('openExternal')).toEqual([['https://example.org/']]);
    expect(await act('permission', 'media', PAGE)).toEqual([false, false]);
    expect(await act('permission', 'clipboard-sanitized-write', PAGE)).toEqual([true, true]);
  });

  test("serves the page's own files and no others, under its policy", async () => {
    const { act, bridge } = await openDesktop();
    const { host } = new URL((await bridge().gateway()).url);
    const page = await act('fetch', PAGE);
    expect(page).toMatchObject({ status: 200, headers: { 'content-type': 'text/html' } });
    expect(page.text).toContain('<title>Benchtop</title>');
    expect(page.headers['content-security-policy']).toContain(`ws://${host}`);
    for (const url of [`${PAGE}absent.js`, `${PAGE}..%2Fbenchtop.cjs`, 'benchtop://other/index.html']) {
      expect(await act('fetch', url)).toMatchObject({ status: 404 });
    }
  });

  test("puts the page's commands in the menu bar, and tells it which was chosen", async () => {
    const { act, bridge, callsOf } = await openDesktop();
    await bridge().setMenus([
      { id: 'pane', label: 'Pane', sections: [[{ id: 'pane.close', label: 'Close' }]] },
    ]);
    await act('choose', 'Pane', 'Close');
    expect(callsOf('send')).toEqual([['command', 'pane.close']]);
  });

  test('offers the native calls through the preload, to the top frame only', async () => {
    const { bridge, callsOf } = await openDesktop();
    const native = bridge();
    expect(Object.values(native).map((member) => typeof member)).toEqual(Array(8).fill('function'));
    expect(await native.chooseFolder()).toBe('/chosen');
    expect(native.pathOfFile(new File([], 'a.csv'))).toBe('/dropped/a.csv');
    await native.reveal('/data/fit.png');
    await native.openLink('mailto:lab@example.org');
    await native.notify({ title: 'Done', body: 'fit.png', icon: '/elsewhere' });

    await expect(native.openLink('file:///data/run.sh')).rejects.toThrow(/^Only http, https and mailto/);
    await expect(native.reveal('fit.png')).rejects.toThrow(/absolute path/);
    for (const frame of [null, { url: PAGE, parent: {} }, { url: 'https://example.org/', parent: null }]) {
      await expect(bridge(frame).gateway()).rejects.toThrow(/^Only the workbench page/);
    }
    expect(callsOf('showItemInFolder')).toEqual([['/data/fit.png']]);
    expect(callsOf('openExternal')).toEqual([['mailto:lab@example.org']]);
    expect(callsOf('Notification')).toEqual([[{ title: 'Done', body: 'fit.png' }]]);
  });
});
