import { mkdirSync } from 'node:fs';
import { userInfo } from 'node:os';
import path from 'node:path';
import type { Environment } from './environment.ts';
import { isWindows } from './paths.ts';
import { findProgram } from './processes.ts';
import { replaceFileSync } from './replace-file.ts';
import { quoteArguments } from './shell.ts';

/** The shell that the user's own terminal would start. On macOS that is a login shell. */
export function interactiveShell(environment: Environment): { program: string; args: string[] } {
  if (isWindows) return { program: findProgram('pwsh', environment) ?? 'powershell.exe', args: ['-NoLogo'] };
  const program = environment.SHELL || userInfo().shell || '/bin/sh';
  return { program, args: process.platform === 'darwin' ? ['-l'] : [] };
}

/** A command that runs one of our scripts. The variable makes Electron's binary act as Node. */
export function commandScript(
  name: string,
  argv: string[],
  { platform = process.platform, comment }: { platform?: NodeJS.Platform; comment?: string } = {},
): { fileName: string; text: string } {
  const comments = (prefix: string): string[] => (comment ? [`${prefix} ${comment}`] : []);
  if (platform === 'win32') {
    const words = argv.map((word) => `"${word.replaceAll('%', '%%')}"`).join(' ');
    const lines = [...comments('@rem'), '@setlocal', '@set ELECTRON_RUN_AS_NODE=1', `@${words} %*`];
    return { fileName: `${name}.cmd`, text: `${lines.join('\r\n')}\r\n` };
  }
  const lines = ['#!/bin/sh', ...comments('#'), `ELECTRON_RUN_AS_NODE=1 exec ${quoteArguments(argv)} "$@"`];
  return { fileName: name, text: `${lines.join('\n')}\n` };
}

/** Writes such a command, and returns its path. */
export function installCommand(folder: string, name: string, argv: string[]): string {
  const { fileName, text } = commandScript(name, argv);
  mkdirSync(folder, { recursive: true });
  replaceFileSync(path.join(folder, fileName), text, { mode: 0o755, fsync: false });
  return path.join(folder, fileName);
}
