import { constants, fstatSync, readFileSync, realpathSync } from 'node:fs';
import { Problem } from '../../shared/problems/problem.ts';
import { ifReachable } from '../platform/file-errors.ts';
import { recordedPath } from '../provenance/recorded-path.ts';
import type { RunRequest } from './recorder.ts';

const [STDIN, STDOUT] = [0, 1];

/**
 * In `benchtop record -- sort < a > b`, the caller's shell opened the files, where no observer saw it. `sharesOutput`
 * says that this process prints there too.
 */
export function findRedirects(
  root: string,
  sharesOutput: boolean,
): Pick<RunRequest, 'redirects' | 'blindSpots'> {
  const fileAt = (descriptor: number): string | undefined => {
    const file =
      fstatSync(descriptor).isFile() && ifReachable(() => realpathSync.native(`/dev/fd/${descriptor}`));
    return file ? recordedPath(root, file) : undefined;
  };
  const [stdin, target] = [fileAt(STDIN), sharesOutput ? undefined : fileAt(STDOUT)];
  const appended = target && isAddedTo(STDOUT) && new Problem('outputAppended', { path: target });
  const stdout = appended ? undefined : target;
  const piped = fstatSync(STDIN).isFIFO() && new Problem('inputPiped');
  return {
    redirects: stdin || stdout ? { stdin, stdout } : undefined,
    blindSpots: [appended, piped].flatMap((problem) => (problem ? [problem.report] : [])),
  };
}

/** Such a file is not the run's alone, and repeating the run with `>` would empty it. Only Linux shows the flags. */
function isAddedTo(descriptor: number): boolean {
  const info = ifReachable(() => readFileSync(`/proc/self/fdinfo/${descriptor}`, 'utf8')) ?? '';
  const flags = Number.parseInt(/^flags:\s*(\d+)/m.exec(info)?.[1] ?? '0', 8);
  return fstatSync(descriptor).size > 0 || (flags & constants.O_APPEND) !== 0;
}
