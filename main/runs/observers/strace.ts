import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { Problem, type ProblemReport } from '../../../shared/problems/problem.ts';
import type { Environment } from '../../platform/environment.ts';
import { errorCode, ifReachable } from '../../platform/file-errors.ts';
import { findProgram } from '../../platform/processes.ts';

// `?` lets strace pass over a call that this processor lacks.
const CALLS =
  '?open,openat,?openat2,?creat,?rename,?renameat,renameat2,?unlink,unlinkat,?link,linkat,truncate,execve,chdir,fchdir';
// `-s 0` keeps programs' arguments, which may hold secrets, out of the log. Paths are still printed whole.
const OPTIONS = [
  '-f',
  '-s',
  '0',
  '--seccomp-bpf',
  '-q',
  '-y',
  '-z',
  '-e',
  'signal=none',
  '-e',
  `trace=${CALLS}`,
];
const PROBE_TIMEOUT_MS = 5000;

/** These gain privileges or trace other processes, and a traced process can do neither. */
const INTERFERING =
  /(?:^|[;&|(`'"]|\b(?:then|do|else|exec|env|time|nohup|xargs)\s)[ \t]*(?:\w+=\S*[ \t]+)*(?:[\w./-]*\/)?(sudo|su|doas|pkexec|newgrp|crontab|fusermount3?|sshfs|singularity|apptainer|podman|snap|gdb|lldb|strace|ltrace|rr|py-spy)(?=[\s'"]|$)/m;

const probes = new Map<string, Promise<boolean>>();

export type StracePlan = { program: string; options: string[] } | { blindSpot: ProblemReport };

/** Decides whether strace can watch a command. `sources` are its text and that of the scripts that it names. */
export async function planStrace(sources: string[], environment: Environment): Promise<StracePlan> {
  const strace = process.platform === 'linux' ? findProgram('strace', environment) : undefined;
  if (!strace) return { blindSpot: new Problem('straceUnavailable').report };
  const program = sources.map((source) => INTERFERING.exec(source)?.[1]).find(Boolean);
  if (program) return { blindSpot: new Problem('straceWouldInterfere', { program }).report };
  if (!(await works(strace))) return { blindSpot: new Problem('straceRefused').report };
  return { program: strace, options: OPTIONS };
}

/** With these, `observe.sh` starts the tracer. */
export function straceVariablesOf(plan: StracePlan | undefined): Record<string, string> | undefined {
  if (!plan || 'blindSpot' in plan) return undefined;
  return { BENCHTOP_STRACE: plan.program, BENCHTOP_STRACE_OPTIONS: plan.options.join(' ') };
}

function works(strace: string): Promise<boolean> {
  const probe =
    probes.get(strace) ??
    new Promise((resolve) => {
      const args = [...OPTIONS, '-o', '/dev/null', '/bin/sh', '-c', ':'];
      execFile(strace, args, { env: {}, timeout: PROBE_TIMEOUT_MS }, (error) => {
        // A probe that timed out says more about the load than about strace.
        if (error?.killed) probes.delete(strace);
        resolve(!error);
      });
    });
  probes.set(strace, probe);
  return probe;
}

export function readPid(runFolder: string, name: 'command' | 'tracer'): number | undefined {
  return Number(ifReachable(() => readFileSync(path.join(runFolder, `${name}.pid`), 'utf8'))) || undefined;
}

/** The tracer lives as long as any process of the run. Its arguments tell it from a later owner of its pid. */
export function isTracing(runFolder: string): boolean {
  const pid = readPid(runFolder, 'tracer');
  try {
    return (
      pid !== undefined &&
      Boolean(ifReachable(() => readFileSync(`/proc/${pid}/cmdline`))?.includes(runFolder))
    );
  } catch (error) {
    if (errorCode(error) === 'ESRCH') return false;
    throw error;
  }
}
