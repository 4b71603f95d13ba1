import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { userInfo } from 'node:os';
import { childEnvironment, type Environment } from './environment.ts';
import type { System } from './paths.ts';
import { killTree, OWN_PROCESS_GROUP } from './processes.ts';

const PATIENCE_MS = 10_000;

/** These describe the shell that was asked, not the user's set-up. */
const SHELL_STATE = new Set(['_', 'OLDPWD', 'PWD', 'SHLVL']);

/**
 * The environment that the user's terminal would have. An app started from a dock or a menu gets none of the PATH
 * that conda, nvm or Homebrew add. Rejects, with the cause, if the shell gives no answer.
 */
export async function loginEnvironment(system: System, patienceMs = PATIENCE_MS): Promise<Environment> {
  if (system.platform === 'win32') return system.environment;
  const shell = system.environment.SHELL || userInfo().shell || '/bin/sh';
  const variables = (await listVariables(shell, system, patienceMs))
    .split('\0')
    .filter((entry) => entry.includes('='))
    .map((entry) => [entry.slice(0, entry.indexOf('=')), entry.slice(entry.indexOf('=') + 1)] as const);
  return Object.fromEntries(variables.filter(([name]) => !SHELL_STATE.has(name)));
}

function listVariables(shell: string, { home, environment }: System, patienceMs: number): Promise<string> {
  // Start-up files print greetings, and the markers set our part off from them.
  const marker = randomUUID();
  const script = `printf ${marker}; /usr/bin/env -0; printf ${marker}`;
  // csh and tcsh take -l only as their sole flag.
  const flags = shell.endsWith('csh') ? ['-i', '-c'] : ['-i', '-l', '-c'];
  const child = spawn(shell, [...flags, script], {
    ...OWN_PROCESS_GROUP,
    cwd: home,
    env: childEnvironment(environment),
    stdio: ['ignore', 'pipe', 'ignore'],
  });

  const { promise, resolve, reject } = Promise.withResolvers<string>();
  let printed = '';
  // Not at the end of the output: a daemon that a start-up file began may hold the pipe open for good.
  child.stdout.setEncoding('utf8').on('data', (text: string) => {
    printed += text;
    const [, listing, rest] = printed.split(marker);
    if (listing && rest !== undefined) resolve(listing);
  });
  child.once('error', reject);
  child.once('close', (code) => reject(new Error(`${shell} exited with ${code} before it answered`)));
  const timer = setTimeout(() => {
    if (child.pid) killTree(child.pid, 'SIGKILL');
    reject(new Error(`${shell} did not answer within ${patienceMs / 1000} s`));
  }, patienceMs);
  return promise.finally(() => clearTimeout(timer));
}
