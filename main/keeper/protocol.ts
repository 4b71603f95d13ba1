import type { Readable } from 'node:stream';
import type { OutputCursor, TerminalOutput, TerminalSize } from '../../shared/domain/terminal.ts';
import type { Environment } from '../platform/environment.ts';

/**
 * A keeper outlives updates of the app, so a newer host must work with an older keeper. Add methods and optional
 * fields, and check `Greeting.methods` before using them. Never change what is here.
 */
export const PROTOCOL = 1;

export interface Launch {
  id: string;
  program: string;
  args: string[];
  cwd: string;
  environment: Environment;
  /** Shown above the program's first output. */
  earlier?: SavedScreen;
}

/** What is on disk of a terminal, for when the keeper is gone. */
export interface SavedScreen extends TerminalSize {
  text: string;
  cwd?: string;
}

export interface Status {
  id: string;
  pid: number;
  /** Null while the program runs. */
  exitCode: number | null;
  /** Empty where the system does not say. */
  foreground: string;
  quietMs: number;
  bracketedPaste: boolean;
  applicationCursorKeys: boolean;
}

export interface Methods {
  greet(request: { token: string }): Greeting;
  /** Does nothing if that terminal's program runs. */
  start(request: Launch): void;
  stop(request: { id: string }): void;
  list(request: object): Status[];
  saved(request: { id: string }): Promise<SavedScreen>;
  output(request: { id: string; cursor?: OutputCursor }): Promise<TerminalOutput>;
  write(request: { id: string; data: string; binary?: boolean }): void;
  resize(request: { id: string } & TerminalSize): void;
  text(request: { id: string; lines: number }): string;
}

export interface Greeting {
  pid: number;
  methods: string[];
}

export interface Request {
  call: number;
  method: keyof Methods;
  params: unknown;
}

/** A message with no `call` says that some terminal's status has changed. */
export interface Reply {
  call?: number;
  result?: unknown;
  error?: string;
}

export const UNKNOWN_TERMINAL = 'unknown terminal';

export function encode(message: Request | Reply): string {
  return `${JSON.stringify(message)}\n`;
}

/** Not `readline`, which also splits at U+2028. */
export function onLines(stream: Readable, handle: (line: string) => void): void {
  let rest = '';
  stream.setEncoding('utf8').on('data', (text: string) => {
    const lines = text.split('\n');
    lines[0] = rest + lines[0];
    rest = lines.pop() ?? '';
    for (const line of lines) handle(line);
  });
}
