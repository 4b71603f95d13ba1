import { _electron } from 'playwright-core';
import { expect, onTestFinished, test } from 'vitest';
import { isClaimed } from '../../main/host/presence.ts';
import { hasDisplay } from '../../main/platform/display.ts';
import { findElectron } from '../../main/platform/electron-binary.ts';
import { thisSystem } from '../../main/platform/paths.ts';
import { REPOSITORY, Sandbox } from '../support/sandbox.ts';

const executablePath = findElectron(process.env);
const DISPLAY_VARIABLES = ['DISPLAY', 'XAUTHORITY', 'WAYLAND_DISPLAY', 'XDG_RUNTIME_DIR'];

// Not a requirement under CI, because the binary comes from outside the package registries.
test.runIf(executablePath && hasDisplay(thisSystem()))('real Electron opens the workbench', async () => {
  const sandbox = new Sandbox();
  const display = Object.entries(process.env).filter(([name]) => DISPLAY_VARIABLES.includes(name));
  const app = await _electron.launch({
    executablePath,
    args: [REPOSITORY, '--from-terminal'],
    env: { ...sandbox.env, ...Object.fromEntries(display) },
  });
  onTestFinished(() => app.close());

  const page = await app.firstWindow();
  await page.locator('main button:enabled').first().waitFor();
  expect(page.url()).toBe('benchtop://app/');
  expect(await page.evaluate('[typeof require, typeof process]')).toEqual(['undefined', 'undefined']);
  expect(await page.evaluate('benchtop.gateway()')).toMatchObject({
    url: expect.stringContaining('127.0.0.1'),
  });

  await app.close();
  await expect.poll(() => isClaimed(sandbox.stateDir)).toBe(false);
});
