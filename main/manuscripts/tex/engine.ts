import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import type { Diagnostic } from '../../../shared/domain/manuscript.ts';
import { Problem } from '../../../shared/problems/problem.ts';
import type { Environment } from '../../platform/environment.ts';
import { ifReachable, statIfReachable } from '../../platform/file-errors.ts';
import { findProgram, killTree, OWN_PROCESS_GROUP, STOP_SIGNALS } from '../../platform/processes.ts';
import { TEX_INTERRUPT } from '../../platform/tex.ts';
import { RECORDED_AT } from '../../runs/own-programs.ts';
import { RunLog } from '../../runs/run-log.ts';
import type { Job } from '../compiler.ts';

const LIMITS = { pdf: 2 ** 30, other: 64 * 2 ** 20 };
const WATCH_INTERVAL_MS = 250;
const INTERRUPT_GRACE_MS = 1500;

export interface Ending {
  succeeded: boolean;
  output: string;
  /** Why it was cut short. */
  stopped: Problem | undefined;
}

/** Runs a TeX program in the main file's folder, within limits of time and output. */
export async function runTex(
  job: Job,
  program: string,
  args: string[],
  variables: Environment = {},
): Promise<Ending> {
  const { environment, timeoutSeconds } = job;
  const child = spawn(findProgram(program, environment) ?? program, args, {
    ...OWN_PROCESS_GROUP,
    cwd: folderOf(job),
    env: { ...environment, ...clockOf(environment), ...variables },
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  const log = new RunLog();
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk: Buffer) => log.add(chunk));

  using timers = new DisposableStack();
  let stopped: Problem | undefined;
  let signalled: NodeJS.Signals | undefined;
  const stop = (reason: Problem | undefined): void => {
    if (stopped || !reason || !child.pid) return;
    stopped = reason;
    killTree(child.pid, TEX_INTERRUPT);
    timers.use(setTimeout(killTree, INTERRUPT_GRACE_MS, child.pid, 'SIGKILL'));
  };
  timers.use(
    setTimeout(stop, timeoutSeconds * 1000, new Problem('compileTimedOut', { seconds: timeoutSeconds })),
  );
  timers.use(setInterval(() => stop(flooding(job.scratch)), WATCH_INTERVAL_MS));
  for (const signal of STOP_SIGNALS) {
    process.once(signal, () => {
      signalled = signal;
      stop(new Problem('compileStopped', { path: job.main }));
    });
  }
  await once(child, 'close');
  // Ending by the same signal, once all is tidied, has the run entered as interrupted.
  if (signalled) process.once('exit', () => process.kill(process.pid, signalled));
  return { succeeded: child.exitCode === 0 && !stopped, output: log.text(), stopped };
}

export function folderOf({ root, main }: Job): string {
  return path.dirname(path.join(root, main));
}

/** Where TeX writes the file with that ending. */
export function productOf({ scratch, main }: Job, ending: string): string {
  return path.join(scratch, path.parse(main).name + ending);
}

export function textOf(file: string): string {
  const isModest = (statIfReachable(file)?.size ?? 0) <= LIMITS.other;
  return (isModest && ifReachable(() => readFileSync(file, 'utf8'))) || '';
}

/** A failure always has an error to show, and one that was cut short is placed where TeX was interrupted. */
export function withCause(
  job: Job,
  found: Diagnostic[],
  { stopped, output }: Ending,
  failed: boolean,
): Diagnostic[] {
  const wholly = { severity: 'error', path: job.main, line: null } as const;
  const interruption = found.find(({ message }) => message.startsWith('Interruption'));
  const others = found.filter((diagnostic) => diagnostic !== interruption);
  if (stopped) return [{ ...(interruption ?? wholly), message: stopped.message }, ...others];
  if (!failed || found.some(({ severity }) => severity === 'error')) return found;
  const lastWords = output.trim().split('\n').slice(-2).join(' ');
  const cause = /no pages of output/i.test(output) ? 'the document has nothing to print.' : lastWords;
  return [{ ...wholly, message: `TeX made no PDF: ${cause}` }, ...found];
}

function flooding(scratch: string): Problem | undefined {
  const limitOf = (name: string): number => (/\.(pdf|xdv)$/.test(name) ? LIMITS.pdf : LIMITS.other);
  const name = readdirSync(scratch).find(
    (file) => (statIfReachable(path.join(scratch, file))?.size ?? 0) > limitOf(file),
  );
  return name ? new Problem('compileFlooded', { limit: `${limitOf(name) / 2 ** 20} MB` }) : undefined;
}

/** In a reproduction, `\today` is the day of the recorded run. TeX reads this time as UTC, and the real clock as local. */
function clockOf(environment: Environment): Environment {
  const recorded = environment[RECORDED_AT];
  if (!recorded || environment.SOURCE_DATE_EPOCH) return {};
  const time = new Date(recorded);
  const seconds = Math.floor(time.getTime() / 1000) - time.getTimezoneOffset() * 60;
  return { SOURCE_DATE_EPOCH: String(seconds), FORCE_SOURCE_DATE: '1' };
}
