import { type Stats, statSync } from 'node:fs';
import { Problem } from '../../shared/problems/problem.ts';

export function errorCode(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error ? String(error.code) : undefined;
}

export function isMissing(error: unknown): boolean {
  return errorCode(error) === 'ENOENT' || errorCode(error) === 'ENOTDIR';
}

/** Explains a failure to read `path`. Any other error is returned as it is. */
export function explainReadError(error: unknown, path: string): unknown {
  if (isMissing(error)) return new Problem('fileMissing', { path });
  if (errorCode(error) === 'EACCES' || errorCode(error) === 'EPERM') {
    return new Problem('fileUnreadable', { path });
  }
  return error;
}

/** Explains a failure to write in `folder`. Any other error is returned as it is. */
export function explainWriteError(error: unknown, folder: string): unknown {
  if (isMissing(error)) return new Problem('folderMissing', { path: folder });
  switch (errorCode(error)) {
    case 'EACCES':
    case 'EPERM':
    case 'EROFS':
      return new Problem('folderReadOnly', { path: folder });
    case 'ENOSPC':
    case 'EDQUOT':
      return new Problem('diskFull', { path: folder });
    default:
      return error;
  }
}

const OUT_OF_REACH = new Set([
  'ENOENT',
  'ENOTDIR',
  'EACCES',
  'EPERM',
  'ELOOP',
  'ENAMETOOLONG',
  'EBUSY',
  'EINVAL',
  'ERR_INVALID_ARG_VALUE',
]);

export function isOutOfReach(error: unknown): boolean {
  return OUT_OF_REACH.has(errorCode(error) ?? '');
}

/** Undefined if the file that `look` touches is gone or may not be read. */
export function ifReachable<Value>(look: () => Value): Value | undefined {
  try {
    return look();
  } catch (error) {
    if (isOutOfReach(error)) return undefined;
    throw error;
  }
}

export function statIfReachable(file: string): Stats | undefined {
  return ifReachable(() => statSync(file, { throwIfNoEntry: false }));
}
