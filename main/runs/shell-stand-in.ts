import { mkdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { isWindows } from '../platform/paths.ts';
import { replaceFileSync } from '../platform/replace-file.ts';
import { scriptShell } from '../platform/shell.ts';
import { OBSERVE_SCRIPT } from './observed-process.ts';

/** Writes the `bash` that agents run. It lives in the state folder, since packaging may drop a file's mode. */
export function installShellStandIn(stateDir: string): string | undefined {
  if (isWindows) return undefined;
  const file = path.join(stateDir, 'shell', 'bash');
  const script = [
    `#!${scriptShell().join(' ')}`,
    'benchtop_bash=$(command -v bash) && [ "$benchtop_bash" != "$0" ] || benchtop_bash=${BASH:-/bin/sh}',
    'set -- "$benchtop_bash" "$@"',
    readFileSync(OBSERVE_SCRIPT, 'utf8'),
  ];
  mkdirSync(path.dirname(file), { recursive: true });
  replaceFileSync(file, script.join('\n'), { mode: 0o755, fsync: false });
  return file;
}
