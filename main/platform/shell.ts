import { spawn, spawnSync } from 'node:child_process';
import { constants as files, openSync } from 'node:fs';
import { Socket } from 'node:net';
import { constants } from 'node:os';
import type { Readable } from 'node:stream';
import type { Environment } from './environment.ts';
import { isWindows } from './paths.ts';
import { findProgram } from './processes.ts';

const PLAIN_WORD = /^[\p{L}\p{N}_@%+=:,./-]+$/u;

/** Arguments as a person would type them into a POSIX shell. */
export function quoteArguments(argv: readonly string[]): string {
  return argv.map(quoteWord).join(' ');
}

function quoteWord(word: string): string {
  if (needsNoQuotes(word)) return word;
  // Easier to read than an escaped apostrophe.
  if (word.includes("'") && !/["$`\\!]/.test(word)) return `"${word}"`;
  return `'${word.replaceAll("'", "'\\''")}'`;
}

/** Whether text can stand in a command, inside quotes or out, and stay one word. */
export function needsNoQuotes(word: string): boolean {
  return PLAIN_WORD.test(word);
}

/** Arguments that run `argv` with its standard input and output joined to files. */
export function redirected(argv: string[], { stdin, stdout }: { stdin?: string; stdout?: string }): string[] {
  if (!stdin && !stdout) return argv;
  const redirects = [stdin && `< ${quoteArguments([stdin])}`, stdout && `> ${quoteArguments([stdout])}`];
  return [...scriptShell(), '-c', `exec "$@" ${redirects.join(' ')}`, 'sh', ...argv];
}

export function findBash(environment: Environment): string | undefined {
  return findProgram('bash', environment) ?? findProgram('bash', { PATH: '/bin:/usr/bin' });
}

/** The arguments that run a line of shell source. */
export function shellArguments(source: string, environment: Environment): string[] {
  const bash = findBash(environment);
  if (bash) return [bash, '-c', source];
  return isWindows ? ['powershell.exe', '-NoProfile', '-Command', source] : ['/bin/sh', '-c', source];
}

/** The shell for our own POSIX scripts. Bash is preferred because dash drops exported functions, such as `module`. */
export function scriptShell(): string[] {
  const bash = findBash({ PATH: '/bin:/usr/bin' });
  return bash ? [bash, '--posix'] : ['/bin/sh'];
}

/** The exit code that a shell reports for a command that a signal ended. */
export function exitCodeOfSignal(signal: NodeJS.Signals): number {
  return exitCodeOfSignalNumber(constants.signals[signal]);
}

export function exitCodeOfSignalNumber(signal: number): number {
  return 128 + signal;
}

export interface Pipe {
  reader: Readable;
  readEnd: number;
  writeEnd: number;
}

/** Real pipes, where the system has them. Node's own are sockets, on which `> /dev/stderr` fails. */
export function openPipes(paths: string[]): Pipe[] | undefined {
  if (isWindows || spawnSync('mkfifo', paths, { stdio: 'ignore' }).status !== 0) return undefined;
  return paths.map((file) => {
    const readEnd = openSync(file, files.O_RDONLY | files.O_NONBLOCK);
    const writeEnd = openSync(file, files.O_WRONLY);
    return { reader: new Socket({ fd: readEnd, readable: true, writable: false }), readEnd, writeEnd };
  });
}

/** Leaves a pipe to a process that outlives this one, so that whoever still writes to it is not killed. */
export function handOver({ readEnd }: Pipe, destination: number | 'ignore'): void {
  spawn('cat', { stdio: [readEnd, destination, 'ignore'], detached: true })
    .on('error', (error) => process.emitWarning(`background output is lost: ${error.message}`))
    .unref();
}
