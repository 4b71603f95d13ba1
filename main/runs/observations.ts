import { readFileSync } from 'node:fs';
import path from 'node:path';
import { ifReachable, statIfReachable } from '../platform/file-errors.ts';
import type { FileEvent } from './observers/file-event.ts';
import { type PythonLog, readPythonLog } from './observers/python.ts';
import { readStraceLog } from './observers/strace-log.ts';
import { readPid } from './observers/strace.ts';
import { withoutOwnCode } from './own-programs.ts';

/** These ask a service to do the work, where no observer follows. */
const DELEGATES = new Set([
  'docker',
  'nerdctl',
  'kubectl',
  'ssh',
  'sbatch',
  'srun',
  'qsub',
  'bsub',
  'systemd-run',
  'bazel',
]);

export interface Observations {
  /** In order. From strace if it ran, and otherwise from the Python hook. */
  events: FileEvent[];
  python: PythonLog;
  traced: boolean;
  delegate: string | undefined;
  /** The command's exit code, and when the last of its processes was seen, if strace saw them. */
  exitCode: number | undefined;
  lastSeenMs: number | undefined;
}

/** The files that a kernel had open for writing when a cell began. No observer sees it write to them. */
export const HELD_OPEN = 'held-open.json';

function heldOpenIn(runFolder: string): FileEvent[] {
  const listed = ifReachable(() => readFileSync(path.join(runFolder, HELD_OPEN), 'utf8')) || '[]';
  return (JSON.parse(listed) as string[]).map((file) => ({ kind: 'update', path: file }));
}

export async function readObservations(runFolder: string, cwd: string): Promise<Observations> {
  const file = path.join(runFolder, 'strace.log');
  const python = readPythonLog(runFolder);
  const strace = await readStraceLog(file, cwd);
  const traced = strace.events.length > 0;
  return {
    events: [...heldOpenIn(runFolder), ...(traced ? withoutOwnCode(strace.events) : python.events)],
    python,
    traced,
    delegate: strace.events
      .filter(({ kind }) => kind === 'execute')
      .map((event) => path.basename(event.path))
      .find((program) => DELEGATES.has(program)),
    exitCode: strace.exitCodes.get(readPid(runFolder, 'command') ?? 0),
    lastSeenMs: traced ? statIfReachable(file)?.mtimeMs : undefined,
  };
}
