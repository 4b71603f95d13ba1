import { Problem } from '../../shared/problems/problem.ts';
import { killAll, residentBytes } from '../platform/process-trees.ts';

const WATCH_INTERVAL_MS = 250;
const COMMAND_SHOWN = 120;

/** What holds an unattended turn for which nobody will come, beyond the sandbox. */
export interface Restraints {
  /** Real paths. They cannot be changed, and are read only by commands, which are recorded. */
  data: string[];
  /** For each command. */
  seconds: number;
  megabytes: number;
  /** It may only answer. */
  hasNoTools: boolean;
}

interface Watched {
  text: string;
  processes(): number[];
  firstProcess(): number | undefined;
}

/**
 * Ends a command that outgrows its limits. Memory in use is watched, since a limit on address space would break Java and
 * BLAS, which reserve far more than they touch.
 */
export function watchCommand(
  command: Watched,
  restraints: Restraints,
  onEnded: (problem: Problem) => void,
): Disposable {
  const { seconds, megabytes } = restraints;
  const deadline = performance.now() + seconds * 1000;
  const named = { command: command.text.replaceAll(/[\s`]+/g, ' ').slice(0, COMMAND_SHOWN) };
  let isEnding = false;
  const timer = setInterval(() => {
    const processes = command.processes();
    if (isEnding) return killAll(processes);
    const isLate = performance.now() > deadline;
    if (processes.length === 0 || (!isLate && residentBytes(processes) <= megabytes * 2 ** 20)) return;
    isEnding = true;
    // The first gets a moment to exit by itself. OpenCode waits for ever on a shell that a signal has ended.
    const first = command.firstProcess();
    killAll(processes.filter((pid) => pid !== first));
    onEnded(
      isLate
        ? new Problem('commandOutOfTime', { ...named, seconds })
        : new Problem('commandOutOfMemory', { ...named, megabytes }),
    );
  }, WATCH_INTERVAL_MS).unref();
  return timer;
}
