import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { loginEnvironment } from './login-shell.ts';
import { isWindows, type System } from './paths.ts';

function systemWith(files: Record<string, string>, shell = 'shell'): System {
  const home = mkdtempSync(path.join(tmpdir(), 'benchtop-shell-'));
  onTestFinished(() => rmSync(home, { recursive: true }));
  for (const [name, text] of Object.entries(files)) {
    writeFileSync(path.join(home, name), `#!/bin/sh\n${text}\n`, { mode: 0o755 });
  }
  const environment = { HOME: home, PATH: '/usr/bin:/bin', SHELL: path.resolve(home, shell) };
  return { platform: 'linux', home, environment };
}

describe.skipIf(isWindows)('the login environment', () => {
  test('is what a real, noisy bash sets up', async () => {
    const profile = `echo 'Welcome=in'; read answer; export PATH=/opt/conda/bin:$PATH NOTE='a=b\n二'`;
    const environment = await loginEnvironment(systemWith({ '.bash_profile': profile }, '/bin/bash'));
    expect(environment.PATH).toMatch(/^\/opt\/conda\/bin:/);
    expect(environment.NOTE).toBe('a=b\n二');
    expect(Object.keys(environment).filter((name) => /Welcome|^PWD|SHLVL/.test(name))).toEqual([]);
  });

  test('does not wait for a daemon that the shell started', async () => {
    const system = systemWith({ shell: 'sleep 600 &\nexport DAEMON=$!\neval "$4"' });
    expect(process.kill(Number((await loginEnvironment(system)).DAEMON))).toBe(true);
  });

  test('gives up on a shell that hangs', async () => {
    const system = systemWith({ shell: 'exec sleep 600' });
    await expect(loginEnvironment(system, 50)).rejects.toThrow(/did not answer within/);
  });

  test('names a shell that fails or is missing', async () => {
    await expect(loginEnvironment(systemWith({ shell: 'exit 3' }))).rejects.toThrow(/shell exited with 3/);
    await expect(loginEnvironment(systemWith({}))).rejects.toThrow(/shell ENOENT/);
  });

  test('needs no shell on Windows', async () => {
    const system = { ...systemWith({}), platform: 'win32' as const };
    expect(await loginEnvironment(system)).toBe(system.environment);
  });
});
