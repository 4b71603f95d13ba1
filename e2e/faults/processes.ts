import { readdirSync, readFileSync, readlinkSync } from 'node:fs';

export interface Process {
  pid: number;
  command: string;
}

/** Undefined once the process has ended, even if nobody has collected it, and for another user's. */
function look(pid: number) {
  try {
    const [command, variables] = ['cmdline', 'environ'].map((name) =>
      readFileSync(`/proc/${pid}/${name}`, 'utf8').replaceAll('\0', ' '),
    );
    const [cwd, mounts] = ['cwd', 'ns/mnt'].map((name) => readlinkSync(`/proc/${pid}/${name}`));
    return { command, variables, cwd, mounts };
  } catch {
    return undefined;
  }
}

export function isRunning(pid: number): boolean {
  return look(pid) !== undefined;
}

/**
 * The processes that came from a sandbox: those that name its folder in their arguments, variables or working folder,
 * and those that share the mounts of its small disks, which `holderPid` holds.
 */
export function processesOf(root: string, holderPid?: number): Process[] {
  const ownMounts = holderPid && look(holderPid)?.mounts;
  return readdirSync('/proc')
    .map(Number)
    .filter((pid) => pid && pid !== holderPid)
    .flatMap((pid) => {
      const seen = look(pid);
      if (!seen) return [];
      const { command, variables, cwd, mounts } = seen;
      const isOurs = mounts === ownMounts || [command, variables, cwd].some((text) => text.includes(root));
      return isOurs ? [{ pid, command }] : [];
    });
}
