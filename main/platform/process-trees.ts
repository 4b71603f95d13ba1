import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { errorCode } from './file-errors.ts';
import { isWindows } from './paths.ts';

interface Process {
  pid: number;
  parent: number;
  name: string;
  variables: string[];
}

/**
 * The processes that were started with all of some variables, given as NAME=value, and their descendants. This finds
 * one that has left its process group or lost its parent. `first` counts even if it has cleared its environment. Empty where the system does not say.
 */
export function findMarked(marks: string[], first?: number): number[] {
  const all = listProcesses();
  // A tracer ends by itself, once it has written what it saw.
  const marked = all.filter(
    ({ name, variables }) => name !== 'strace' && marks.every((mark) => variables.includes(mark)),
  );
  const found = new Set([...marked, ...all.filter(({ pid }) => pid === first)].map(({ pid }) => pid));
  const children = Map.groupBy(all, ({ parent }) => parent);
  for (const pid of found) for (const child of children.get(pid) ?? []) found.add(child.pid);
  return [...found];
}

export function killAll(pids: Iterable<number>, signal: NodeJS.Signals = 'SIGKILL'): void {
  for (const pid of pids) {
    try {
      process.kill(pid, signal);
    } catch (error) {
      if (errorCode(error) !== 'ESRCH' && errorCode(error) !== 'EPERM') throw error;
    }
  }
}

/** Pages that processes share are divided among them on Linux, and count for each elsewhere. */
export function residentBytes(pids: number[]): number {
  const kilobytes =
    process.platform === 'linux'
      ? pids.map(proportionalKilobytes)
      : spawnSync('ps', ['-o', 'rss=', '-p', pids.join(',')], { encoding: 'utf8' })
          .stdout.split('\n')
          .map(Number);
  return kilobytes.reduce((sum, size) => sum + size, 0) * 1024;
}

/** Only memory that no file backs, so that a mapped data file does not count. */
function proportionalKilobytes(pid: number): number {
  try {
    const totals = readFileSync(`/proc/${pid}/smaps_rollup`, 'utf8');
    return Number((/^Pss_Anon:\s*(\d+)/m.exec(totals) ?? /^Pss:\s*(\d+)/m.exec(totals))?.[1] ?? 0);
  } catch {
    // It has ended.
    return 0;
  }
}

function listProcesses(): Process[] {
  if (isWindows) return [];
  if (process.platform === 'linux') return readdirSync('/proc').flatMap(readProcess);
  const { stdout } = spawnSync('ps', ['-A', '-E', '-ww', '-o', 'pid=,ppid=,command='], {
    encoding: 'utf8',
    maxBuffer: Infinity,
  });
  return stdout.split('\n').map((line) => {
    const [pid, parent, name = '', ...variables] = line.trim().split(/ +/);
    return { pid: Number(pid), parent: Number(parent), name, variables };
  });
}

function readProcess(entry: string): Process[] {
  if (!/^\d+$/.test(entry)) return [];
  try {
    const [, name = '', parent] =
      /\((.*)\) \S (\d+)/s.exec(readFileSync(`/proc/${entry}/stat`, 'utf8')) ?? [];
    const variables = readFileSync(`/proc/${entry}/environ`, 'utf8').split('\0');
    return [{ pid: Number(entry), parent: Number(parent), name, variables }];
  } catch {
    // It has ended, or is another user's.
    return [];
  }
}
