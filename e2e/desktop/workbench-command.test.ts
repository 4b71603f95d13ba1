import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { findRunningHost, isClaimed } from '../../main/host/presence.ts';
import { Sandbox } from '../support/sandbox.ts';
import { FAKE_ELECTRON } from './fake-desktop.ts';

/** A machine whose Electron and browser are scripts. */
function machine(electron: string | undefined) {
  const sandbox = new Sandbox();
  const bin = sandbox.folder('bin');
  const script = (name, body) => writeFileSync(path.join(bin, name), `#!/bin/sh\n${body}\n`, { mode: 0o755 });
  script('xdg-open', 'echo "$1" > "$HOME/opened"');
  if (electron) script('electron', `env > "$HOME/electron-ran"\n${electron}`);
  Object.assign(sandbox.env, {
    PATH: `${bin}:${sandbox.env.PATH}`,
    BENCHTOP_ELECTRON: path.join(bin, 'electron'),
  });
  const trace = (name: string) => {
    const file = path.join(sandbox.home, name);
    return existsSync(file) ? readFileSync(file, 'utf8') : undefined;
  };
  return { sandbox, trace };
}

const LINK = /http:\/\/127\.0\.0\.1:\d+\/#code=\w+/;

describe.runIf(process.platform === 'linux')('benchtop with no command', () => {
  test('with no display, says so, prints a link, and starts neither Electron nor a browser', async () => {
    const { sandbox, trace } = machine('exit 0');
    const { output, child, finished } = sandbox.start([]);
    await expect.poll(() => output.stdout).toMatch(LINK);
    expect(await (await fetch(LINK.exec(output.stdout)[0])).text()).toContain('<title>Benchtop</title>');
    child.kill();
    expect(await finished).toMatchObject({ code: 0, stderr: expect.stringContaining('there is no display') });
    expect([trace('electron-ran'), trace('opened')]).toEqual([undefined, undefined]);
  });

  test.each([
    ['is absent', undefined, "Electron's binary is not installed"],
    ['fails', 'exit 5', 'the window failed (exit code 5)'],
  ])('opens a browser when Electron %s', async (_case, electron, cause) => {
    const { sandbox, trace } = machine(electron);
    const { output } = sandbox.start([], { env: { DISPLAY: ':99' } });
    await expect.poll(() => trace('opened')).toMatch(LINK);
    expect(output.stderr).toContain(cause);
  });

  test('runs the window on the given state folder until it is stopped', async () => {
    const { sandbox, trace } = machine(`exec "${process.execPath}" "${FAKE_ELECTRON}" "$@"`);
    const stateDir = path.join(sandbox.root, 'other state');
    const env = { WAYLAND_DISPLAY: 'wayland-99', ELECTRON_RUN_AS_NODE: '1' };
    const { child, finished } = sandbox.start(['--state-dir', stateDir], { env });
    await expect.poll(() => findRunningHost(stateDir)).toBeDefined();
    expect(trace('electron-ran')).not.toContain('ELECTRON_RUN_AS_NODE');
    child.kill('SIGINT');
    expect(await finished).toEqual({ code: 0, stdout: '', stderr: '' });
    expect(isClaimed(stateDir)).toBe(false);
  });

  test('opens the host that --gateway names, and starts none', async () => {
    const { url, token } = await new Sandbox().serve();
    const { sandbox, trace } = machine('exit 0');
    const { link } = await sandbox.json(['--gateway', url, '--token', token], { env: { DISPLAY: ':99' } });
    expect(link).toContain(`${url}/#code=`);
    await expect.poll(() => trace('opened')).toBe(`${link}\n`);
    expect(existsSync(sandbox.stateDir)).toBe(false);
  });

  test('is not what a mistyped command or flag runs', async () => {
    const sandbox = new Sandbox();
    expect(await sandbox.run(['servr', '--port', '0'])).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/^benchtop: unknown command 'servr'\n\(Did you mean .*server/),
    });
    expect(await sandbox.run(['--jsn'])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('--json'),
    });
  });
});
