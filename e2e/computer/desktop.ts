import { spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { killTree, OWN_PROCESS_GROUP } from '../../main/platform/processes.ts';
import type { Sandbox } from '../support/sandbox.ts';

function start(sandbox: Sandbox, program: string, ...args: string[]) {
  const child = spawn(program, args, {
    ...OWN_PROCESS_GROUP,
    env: sandbox.env,
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  onTestFinished(() => killTree(child.pid, 'SIGTERM'));
  return child;
}

async function firstLineOf(sandbox: Sandbox, program: string, ...args: string[]): Promise<string> {
  return String((await once(start(sandbox, program, ...args).stdout, 'data'))[0]).trim();
}

/** Gives a sandbox a display and a session bus of its own. Call it before the host starts. */
export async function addDesktop(sandbox: Sandbox): Promise<void> {
  const { env } = sandbox;
  env.XDG_RUNTIME_DIR = sandbox.folder('run');
  env.DISPLAY = `:${await firstLineOf(sandbox, 'Xvfb', '-displayfd', '1', '-noreset', '-nolisten', 'tcp')}`;
  env.DBUS_SESSION_BUS_ADDRESS = await firstLineOf(sandbox, 'dbus-daemon', '--session', '--print-address');
}

export function startInstrument(
  sandbox: Sandbox,
  { name = 'spectrometer', title = 'Acquire', rows = 3 } = {},
) {
  const child = start(
    sandbox,
    'python3',
    path.join(import.meta.dirname, 'instrument.py'),
    name,
    title,
    String(rows),
  );
  return { printed: text(child.stdout) };
}
