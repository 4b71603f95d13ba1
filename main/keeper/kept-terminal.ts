import { randomUUID } from 'node:crypto';
import { setTimeout as delay } from 'node:timers/promises';
import { type IPty, spawn } from 'node-pty';
import {
  type OutputCursor,
  SCROLLBACK_LINES,
  type TerminalOutput,
  type TerminalSize,
} from '../../shared/domain/terminal.ts';
import { isWindows } from '../platform/paths.ts';
import { workingFolderOf } from '../platform/process-facts.ts';
import { exitCodeOfSignalNumber } from '../platform/shell.ts';
import type { Launch, SavedScreen, Status } from './protocol.ts';
import { RecentOutput } from './recent-output.ts';
import { Screen } from './screen.ts';

const FIRST_SIZE: TerminalSize = { cols: 100, rows: 30 };
const LONGEST_WAIT_MS = 30_000;
/** Under a flood, viewers get the screen this often instead of every byte. */
const FRAME_MS = 50;
const SAVED_LINES = 2000;
const PLAIN_NEW_LINE = '\x1b[0m\r\n';

/** One program on a pty, and its screen. Viewers ask for what they lack, so one that stalls costs nothing. */
export class KeptTerminal implements Disposable {
  readonly id: string;
  readonly #pty: IPty;
  readonly #screen: Screen;
  readonly #recent = new RecentOutput();
  readonly #life = randomUUID();
  readonly #waiting = new Set<() => void>();
  #exitCode: number | null = null;
  #activeAt = performance.now();
  #cwd: string;
  #isDisposed = false;

  constructor({ id, program, args, cwd, environment, earlier }: Launch, onExit: () => void) {
    const { cols, rows } = earlier ?? FIRST_SIZE;
    this.id = id;
    this.#cwd = cwd;
    this.#pty = spawn(program, args, { cols, rows, cwd, env: environment });
    this.#screen = new Screen({ cols, rows });
    if (earlier?.text) this.#screen.write(earlier.text + PLAIN_NEW_LINE);
    // The keeper alone answers, so a program gets one answer with any number of viewers.
    this.#screen.onReply((data) => this.write(data));
    this.#pty.onData((data) => this.#show(data));
    this.#pty.onExit(({ exitCode, signal }) => {
      this.#exitCode = signal ? exitCodeOfSignalNumber(signal) : exitCode;
      onExit();
    });
  }

  [Symbol.dispose](): void {
    if (this.isRunning) this.#pty.kill();
    this.#isDisposed = true;
    this.#wake();
  }

  get isRunning(): boolean {
    return this.#exitCode === null;
  }

  /** Grows with every change to the screen. */
  get revision(): number {
    return this.#recent.seq;
  }

  get isFlooding(): boolean {
    return this.#recent.isFlooding;
  }

  status(): Status {
    const { bracketedPasteMode, applicationCursorKeysMode } = this.#screen.modes;
    return {
      id: this.id,
      pid: this.#pty.pid,
      exitCode: this.#exitCode,
      foreground: this.isRunning && !isWindows ? this.#pty.process : '',
      quietMs: performance.now() - this.#activeAt,
      bracketedPaste: bracketedPasteMode,
      applicationCursorKeys: applicationCursorKeysMode,
    };
  }

  write(data: string | Buffer): void {
    this.#activeAt = performance.now();
    if (this.isRunning) this.#pty.write(data);
  }

  resize(size: TerminalSize): void {
    const { cols, rows } = this.#screen.size;
    if (size.cols === cols && size.rows === rows) return;
    this.#screen.resize(size);
    if (this.isRunning) this.#pty.resize(size.cols, size.rows);
    this.#recent.add({ data: '', size: this.#screen.size });
    this.#wake();
  }

  text(lines: number): string {
    return this.#screen.text(lines);
  }

  async saved(): Promise<SavedScreen> {
    this.#cwd = (this.isRunning && (await workingFolderOf(this.#pty.pid))) || this.#cwd;
    return { ...this.#screen.size, text: this.#screen.history(SAVED_LINES), cwd: this.#cwd };
  }

  /** A viewer that is new, or too far behind, gets the screen first, and the lines above it once things are calm. */
  async output(cursor: OutputCursor | undefined): Promise<TerminalOutput> {
    if (cursor?.life !== this.#life) return this.#snapshot(0);
    if (!cursor.partial && cursor.seq === this.#recent.seq) await this.#nextChange();
    if (this.isFlooding) return delay(FRAME_MS).then(() => this.#snapshot(0));
    if (cursor.partial) return this.#snapshot(SCROLLBACK_LINES);
    if (cursor.seq === this.#recent.seq) return { ...this.#screen.size, data: '', snapshot: false, cursor };
    const next = this.#recent.after(cursor.seq);
    if (!next) return this.#snapshot(SCROLLBACK_LINES);
    return { ...next.size, data: next.data, snapshot: false, cursor: { ...cursor, seq: next.seq } };
  }

  #snapshot(scrollback: number): TerminalOutput {
    const partial = scrollback === 0 && this.#screen.hasScrollback;
    const cursor = { life: this.#life, seq: this.#recent.seq, partial };
    return { ...this.#screen.size, data: this.#screen.snapshot(scrollback), snapshot: true, cursor };
  }

  #show(data: string): void {
    if (this.#isDisposed) return;
    this.#activeAt = performance.now();
    this.#screen.write(data);
    this.#recent.add({ data, size: this.#screen.size });
    this.#wake();
  }

  #nextChange(): Promise<void> {
    return new Promise((resolve) => {
      const wake = (): void => {
        clearTimeout(timer);
        this.#waiting.delete(wake);
        resolve();
      };
      const timer = setTimeout(wake, LONGEST_WAIT_MS);
      this.#waiting.add(wake);
    });
  }

  #wake(): void {
    for (const wake of this.#waiting) wake();
  }
}
