import { existsSync, readdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };
import { startModel, useModel } from '../support/model-setup.ts';
import { lacks } from '../support/requirements.ts';
import { Sandbox } from '../support/sandbox.ts';
import { SCRIPTED_KEY } from '../support/scripted-model.ts';

function byId({ checks }) {
  return Object.fromEntries(checks.map((check) => [check.id, check]));
}

test('on a bare machine, doctor succeeds, gives each fix, and changes nothing', async () => {
  const sandbox = new Sandbox();
  const diagnosis = await sandbox.json(['doctor'], { env: { PATH: sandbox.folder('empty') } });
  expect(diagnosis.ok).toBe(true);
  expect(byId(diagnosis)).toMatchObject({
    sqlite: { state: 'ok' },
    ripgrep: { state: 'ok' },
    opencode: { state: 'ok', detail: manifest.dependencies['opencode-ai'] },
    python: { state: 'warning', fix: expect.stringContaining('Install Python') },
    model: { state: 'warning', fix: expect.stringContaining('benchtop model set') },
    credentials: { state: 'warning', detail: 'absent' },
  });
  expect(existsSync(sandbox.stateDir)).toBe(false);
  expect(readdirSync(sandbox.home)).toEqual([]);
});

test('doctor fails when the state folder cannot be made', async () => {
  const sandbox = new Sandbox();
  writeFileSync(sandbox.stateDir, '');
  const { code, stdout } = await sandbox.run(['doctor']);
  expect(code).toBe(1);
  expect(stdout).toMatch(/broken +State folder +.* is a file, not a folder\n +Choose a folder/);
});

describe.skipIf(process.platform !== 'linux' || lacks('python', 'strace'))('doctor on Linux', () => {
  test('reports the host, the model and the observers, and never a key', async () => {
    const sandbox = new Sandbox();
    const { api, url, token } = await sandbox.serve();
    await useModel(api, await startModel());
    const diagnosis = await sandbox.json(['doctor']);
    expect(byId(diagnosis)).toMatchObject({
      host: { state: 'ok', detail: expect.stringContaining(url) },
      model: { state: 'ok', detail: 'lab/m1' },
      credentials: { state: 'ok', detail: 'lab: present' },
      python: { state: 'ok' },
      strace: { state: 'ok' },
    });
    for (const secret of [SCRIPTED_KEY, token]) expect(JSON.stringify(diagnosis)).not.toContain(secret);
  });

  test('notices a strace that is installed but refused', async () => {
    const sandbox = new Sandbox();
    const refusal = '#!/bin/sh\necho "ptrace: Operation not permitted" >&2\nexit 1\n';
    writeFileSync(path.join(sandbox.folder('bin'), 'strace'), refusal, { mode: 0o755 });
    const { strace } = byId(await sandbox.json(['doctor'], { env: { PATH: sandbox.folder('bin') } }));
    expect(strace).toMatchObject({ state: 'warning', detail: expect.stringContaining('may not trace') });
  });
});
