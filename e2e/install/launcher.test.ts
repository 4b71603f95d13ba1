import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { isClaimed } from '../../main/host/presence.ts';
import { isWindows } from '../../main/platform/paths.ts';
import { VERSION } from '../../shared/version.ts';
import { BUILT_COMMAND, REPOSITORY, Sandbox } from '../support/sandbox.ts';
import { SYSTEM_NODE } from '../support/system-node.ts';

const [, LAUNCHER] = BUILT_COMMAND;

/** The system's Node, which calls itself 20 even where it is newer. */
function oldNode(sandbox: Sandbox): string[] {
  const disguise = path.join(sandbox.root, 'node20.cjs');
  writeFileSync(disguise, "Object.defineProperty(process.versions, 'node', { value: '20.0.0' });");
  return [SYSTEM_NODE, '--require', disguise];
}

/** The real launcher in front of a command of the test's own. */
function launcherOf(command: string, { packagedNode = true } = {}) {
  const sandbox = new Sandbox();
  const launcher = path.join(sandbox.folder('package/out'), 'benchtop.cjs');
  copyFileSync(LAUNCHER, launcher);
  mkdirSync(path.join(launcher, '../main'));
  writeFileSync(path.join(launcher, '../main/cli.js'), command);
  const modules = path.join(sandbox.root, 'node_modules');
  if (packagedNode) symlinkSync(path.join(REPOSITORY, 'node_modules'), modules, 'junction');
  sandbox.command = [...oldNode(sandbox), launcher];
  return sandbox;
}

describe('the launcher, on an old Node', () => {
  test('passes on arguments, input and the exit code, and leaves no variable behind', () => {
    const { command, env } = launcherOf(`
      const input = require('node:fs').readFileSync(0, 'utf8');
      console.log(JSON.stringify([process.version, process.argv.slice(2), input, process.env]));
      process.exitCode = 7;`);
    const { status, stdout } = spawnSync(command[0], [...command.slice(1), 'a b', ''], {
      env,
      input: 'rows',
    });
    const [version, args, input, seen] = JSON.parse(stdout.toString());
    expect([status, version, args, input]).toEqual([7, expect.stringMatching(/^v24/), ['a b', ''], 'rows']);
    expect(Object.keys(seen).filter((name) => /^(NODE_|BENCHTOP_RE)/.test(name) && !(name in env))).toEqual(
      [],
    );
  });

  test('tells its version with no newer Node, and explains that nothing else can run', async () => {
    const sandbox = launcherOf('', { packagedNode: false });
    expect(await sandbox.run(['version'])).toEqual({ code: 0, stdout: `${VERSION}\n`, stderr: '' });
    expect(await sandbox.run(['server'])).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/^benchtop: this is Node 20.* Install Node 24 or newer/),
    });
  });
});

describe.skipIf(isWindows)('a signal to the launcher', () => {
  test.each([
    ['SIGTERM', 0],
    ['SIGINT', 0],
    ['SIGKILL', null],
  ] as const)('%s ends the host', async (signal, code) => {
    const sandbox = new Sandbox();
    sandbox.command = [...oldNode(sandbox), LAUNCHER];
    const { api, child, finished } = await sandbox.serve();
    expect((await api.system.about()).pid).not.toBe(child.pid);
    child.kill(signal);
    expect(await finished).toMatchObject({ code });
    await expect.poll(() => isClaimed(sandbox.stateDir)).toBe(false);
  });

  test('that the command does not handle ends both by that signal', async () => {
    const { child, output, finished } = launcherOf("console.log('up'); setInterval(() => {}, 1000);").start(
      [],
    );
    await expect.poll(() => output.stdout).toBe('up\n');
    child.kill('SIGTERM');
    await finished;
    expect(child.signalCode).toBe('SIGTERM');
  });

  test('is heard once when it goes to the whole group, as Ctrl+C does', async () => {
    const { command, env } = launcherOf(`
      let heard = 0;
      process.on('SIGINT', () => console.log(++heard));
      process.on('SIGTERM', () => process.exit(heard));
      console.log(setInterval(() => {}, 1000) && 'up');`);
    const child = spawn(command[0], command.slice(1), { env, detached: true });
    onTestFinished(() => void child.kill('SIGKILL'));
    await once(child.stdout, 'data');
    process.kill(-Number(child.pid), 'SIGINT');
    await once(child.stdout, 'data');
    child.kill('SIGTERM');
    expect(await once(child, 'exit')).toEqual([1, null]);
  });
});
