import { createReadStream, openSync } from 'node:fs';
import { posix as path } from 'node:path';
import { ifReachable } from '../../platform/file-errors.ts';
import type { FileEvent } from './file-event.ts';

const LINE = /^(\d+) +(.*)$/s;
const CALL = /^(\w+)\((.*)\) += \d+(?:<(.*)>)?(?:\(deleted\))?$/s;
/** Nearly every line is a plain read by an absolute path, which needs no more work than this. */
const PLAIN_READ =
  /^(\d+) +openat\(AT_FDCWD<([^>\\]*)>, "(\/[^"\\]*)", O_RDONLY(?:\|O_CLOEXEC)?\) = \d+<\3>$/;
const EXIT = /^\+\+\+ exited with (\d+)/;
/** A quoted name, or a descriptor with the path that `-y` adds. */
const OPERAND = /(?:(AT_FDCWD|\d+)<([^>]*)>(?:, )?)?"([^"\\]*(?:\\.[^"\\]*)*)"/g;
const GIT = /\/git(-lfs)?$/;
const UNFINISHED = ' <unfinished ...>';
const ESCAPES: Record<string, string> = { n: '\n', t: '\t', r: '\r', v: '\v', f: '\f' };

export interface StraceLog {
  events: FileEvent[];
  exitCodes: Map<number, number>;
}

/** Read in pieces, since a long job's log may not fit in memory. Repeated events are dropped on the way. */
export async function readStraceLog(file: string, cwd: string): Promise<StraceLog> {
  const parser = new StraceParser(cwd);
  let rest = '';
  // Another run's log is removed when that run ends, which may be now.
  const fd = ifReachable(() => openSync(file, 'r'));
  if (fd !== undefined) {
    for await (const chunk of createReadStream(file, {
      fd,
      encoding: 'latin1',
      highWaterMark: 1024 * 1024,
    })) {
      const lines = (rest + chunk).split('\n');
      rest = lines.pop() ?? '';
      for (const line of lines) parser.add(line);
    }
  }
  return parser.finish();
}

function unescape(text: string): string {
  if (!text.includes('\\')) return text;
  const bytes = text.replaceAll(/\\([0-7]{1,3}|.)/g, (_escape, code: string) =>
    /^[0-7]/.test(code) ? String.fromCharCode(Number.parseInt(code, 8)) : (ESCAPES[code] ?? code),
  );
  return Buffer.from(bytes, 'latin1').toString();
}

function kindOfOpen(
  call: string,
  flags: string,
): 'read' | 'write' | 'update' | 'append' | 'list' | undefined {
  if (/O_PATH|O_TMPFILE/.test(flags)) return undefined;
  if (flags.includes('O_DIRECTORY')) return 'list';
  if (call === 'creat' || /O_TRUNC|O_EXCL/.test(flags)) return 'write';
  if (/O_WRONLY.*O_APPEND/.test(flags)) return 'append';
  return /O_WRONLY|O_RDWR/.test(flags) ? 'update' : 'read';
}

export class StraceParser {
  readonly #events: FileEvent[] = [];
  readonly #exitCodes = new Map<number, number>();
  readonly #seen = new Map<string, Set<string>>();
  readonly #folders = new Map<string, string>();
  readonly #unfinished = new Map<string, string>();
  /** A new process shows its folder only with its first `openat`, so its relative paths are corrected then. */
  readonly #guesses = new Map<string, ((cwd: string) => void)[]>();
  readonly #gits = new Set<string>();
  #latestFolder: string;
  /** The line before, if it broke off. Under `-z` its end comes next, with no pid and no "resumed". */
  #brokenOff: string | undefined;

  constructor(cwd: string) {
    this.#latestFolder = cwd;
  }

  finish(): StraceLog {
    return { events: this.#events, exitCodes: this.#exitCodes };
  }

  add(piece: string): void {
    const line = this.#brokenOff !== undefined && !LINE.test(piece) ? this.#brokenOff + piece : piece;
    this.#brokenOff = line.endsWith(UNFINISHED) ? line.slice(0, -UNFINISHED.length) : undefined;
    const [, reader = '', folder, file] = PLAIN_READ.exec(line) ?? [];
    if (file && this.#folders.get(reader) === folder) {
      return this.#addOnce(reader, { kind: 'read', path: file });
    }
    const [, pid, text] = LINE.exec(line) ?? [];
    if (pid === undefined || text === undefined) return;
    if (text.startsWith('+++')) {
      const code = EXIT.exec(text)?.[1];
      if (code && !this.#exitCodes.has(Number(pid))) this.#exitCodes.set(Number(pid), Number(code));
      this.#folders.delete(pid);
      this.#gits.delete(pid);
      this.#guesses.delete(pid);
    } else if (text.endsWith(UNFINISHED)) {
      this.#unfinished.set(pid, text.slice(0, -UNFINISHED.length));
    } else {
      const whole = text.replace(/^<\.\.\. \w+ resumed>/, () => this.#unfinished.get(pid) ?? '');
      const [, call, args, opened] = CALL.exec(whole) ?? [];
      if (call && args) this.#addCall(pid, call, args, opened);
    }
  }

  #addCall(pid: string, call: string, args: string, opened: string | undefined): void {
    if (call === 'fchdir') return this.#enter(pid, unescape(/<(.*)>/.exec(args)?.[1] ?? this.#latestFolder));
    const operands = [...args.matchAll(OPERAND)].slice(0, call === 'execve' ? 1 : 2);
    const shown = operands.find(([, descriptor]) => descriptor === 'AT_FDCWD')?.[2];
    if (shown !== undefined) {
      for (const correct of this.#guesses.get(pid) ?? []) correct(unescape(shown));
      this.#enter(pid, unescape(shown));
    }
    const resolve = (cwd: string): string[] =>
      operands.map(([, , base, name = '']) => path.resolve(base ? unescape(base) : cwd, unescape(name)));
    const [first, second] = resolve(this.#folders.get(pid) ?? this.#latestFolder);
    if (first === undefined) return;

    if (call === 'chdir') return this.#enter(pid, first);
    if (opened !== undefined) {
      const kind = kindOfOpen(call, args.slice(args.lastIndexOf('"')));
      const real = unescape(opened);
      if (!kind || !real.startsWith('/')) return;
      this.#addOnce(pid, { kind, path: real });
      // A link in the project may lead out of it, and then only the name that was asked for lies inside.
      if (first !== real) this.#addOnce(pid, { kind, path: first });
      return;
    }
    if (call === 'execve') this.#gits[GIT.test(first) ? 'add' : 'delete'](pid);
    const eventsAt = (from: string, to: string | undefined): FileEvent[] =>
      eventsOf(call, args, from, to).flatMap((event) => this.#meaningOf(pid, event));
    const events = eventsAt(first, second);
    for (const event of events) {
      this.#events.push(event);
      if (event.kind !== 'execute') this.#seen.delete(event.path);
    }
    if (this.#folders.has(pid)) return;
    const correct = (cwd: string): void => {
      const [from = first, to] = resolve(cwd);
      eventsAt(from, to).forEach((event, index) => Object.assign(events[index] ?? {}, event));
    };
    const guesses = this.#guesses.get(pid) ?? [];
    guesses.push(correct);
    this.#guesses.set(pid, guesses);
  }

  #enter(pid: string, folder: string): void {
    this.#guesses.delete(pid);
    this.#folders.set(pid, folder);
    this.#latestFolder = folder;
  }

  /** Git reads files only to compare or store them, and what it writes was made elsewhere. */
  #meaningOf(pid: string, event: FileEvent): FileEvent[] {
    if (!this.#gits.has(pid) || event.kind === 'execute' || event.kind === 'rename') return [event];
    return event.kind === 'read' || event.kind === 'list' ? [] : [{ kind: 'checkout', path: event.path }];
  }

  #addOnce(pid: string, call: FileEvent): void {
    for (const event of this.#meaningOf(pid, call)) {
      const kinds = this.#seen.get(event.path) ?? new Set();
      if (kinds.has(event.kind)) return;
      this.#seen.set(event.path, kinds.add(event.kind));
      this.#events.push(event);
    }
  }
}

function eventsOf(call: string, args: string, first: string, second: string | undefined): FileEvent[] {
  if (call === 'execve') return [{ kind: 'execute', path: first }];
  if (call === 'truncate') return [{ kind: 'update', path: first }];
  if (call.startsWith('unlink')) {
    return args.endsWith('AT_REMOVEDIR') ? [] : [{ kind: 'delete', path: first }];
  }
  if (second === undefined) return [];
  if (call.startsWith('rename')) return [{ kind: 'rename', path: first, to: second }];
  return [
    { kind: 'read', path: first },
    { kind: 'write', path: second },
  ];
}
