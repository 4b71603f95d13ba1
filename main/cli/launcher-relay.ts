// Node 20 cannot replace its own process, so the launcher stays and stands in for the command that it started.
import { type ChildProcess, spawn } from 'node:child_process';
import { constants } from 'node:os';

const MARKER = 'BENCHTOP_RELAUNCHED';

/** Any other fatal signal ends the launcher, and the command with it. */
const RELAYED_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT'] as const;

/** The launcher's half: passes signals on, and ends the way the command ends. */
export function relaunch(node: string, args: string[]): ChildProcess {
  const child = spawn(node, args, {
    stdio: ['inherit', 'inherit', 'inherit', 'ipc'],
    env: { ...process.env, [MARKER]: '1' },
  });
  // Sending fails only when the command has just ended, which its exit reports.
  for (const signal of RELAYED_SIGNALS) process.on(signal, () => child.send(signal, () => undefined));
  return child.once('exit', (code, signal) => {
    process.exitCode = signal ? 128 + constants.signals[signal] : (code ?? 1);
    if (signal) dieOf(signal);
  });
}

/** The command's half. It does nothing unless a launcher started this process. */
export function followLauncher(): void {
  if (!process.env[MARKER]) return;
  delete process.env[MARKER];

  // Ctrl+C reaches both processes. A second copy would cut short the clean shutdown that the first began.
  const heard = new Set<NodeJS.Signals>();
  for (const signal of RELAYED_SIGNALS) {
    process.on(signal, () => {
      heard.add(signal);
      if (process.listenerCount(signal) === 1) dieOf(signal);
    });
  }
  process.on('message', (signal: NodeJS.Signals) => {
    // The event loop hands out signals after messages.
    setImmediate(() => {
      if (!heard.has(signal)) process.emit(signal, signal);
      heard.delete(signal);
    });
  });
  process.once('disconnect', () => dieOf('SIGKILL'));
  process.channel?.unref();
}

function dieOf(signal: NodeJS.Signals): void {
  process.removeAllListeners(signal);
  process.kill(process.pid, signal);
}
