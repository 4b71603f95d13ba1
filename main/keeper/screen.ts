import { SerializeAddon } from '@xterm/addon-serialize';
import { Unicode11Addon } from '@xterm/addon-unicode11';
import xterm from '@xterm/headless';
import { SCROLLBACK_LINES, type TerminalSize } from '../../shared/domain/terminal.ts';

const ESC = '\x1b';
const RESET = `${ESC}c`;
const ENTER_ALTERNATE = `${ESC}[?1049h`;
const MAX_UNFINISHED_LENGTH = 64 * 1024;
const MOUSE_ENCODINGS: Record<string, string> = { SGR: `${ESC}[?1006h`, SGR_PIXELS: `${ESC}[?1016h` };
const CURSOR_STYLES = ['block', 'underline', 'bar'];

/** What xterm.js does not make public. Its version is pinned, and screen.test.ts covers each of these. */
interface Internals {
  writeSync(data: string): void;
  buffer: { scrollTop: number; scrollBottom: number };
  coreService: { isCursorHidden: boolean; decPrivateModes: { cursorStyle?: string; cursorBlink?: boolean } };
  coreMouseService: { activeEncoding: string };
  _inputHandler: { _parser: { currentState: number } };
}

/** What a terminal shows. It parses at once, so a fast program is slowed by its pty filling up, and none is ever paused. */
export class Screen implements Disposable {
  readonly #terminal: xterm.Terminal;
  readonly #internals: Internals;
  readonly #serializer = new SerializeAddon();
  #unfinished = '';

  constructor({ cols, rows }: TerminalSize) {
    this.#terminal = new xterm.Terminal({
      cols,
      rows,
      scrollback: SCROLLBACK_LINES,
      allowProposedApi: true,
      logLevel: 'off',
    });
    this.#internals = (this.#terminal as unknown as { _core: Internals })._core;
    this.#terminal.loadAddon(this.#serializer);
    this.#terminal.loadAddon(new Unicode11Addon());
    this.#terminal.unicode.activeVersion = '11';
  }

  [Symbol.dispose](): void {
    this.#terminal.dispose();
  }

  get size(): TerminalSize {
    return { cols: this.#terminal.cols, rows: this.#terminal.rows };
  }

  get modes(): xterm.IModes {
    return this.#terminal.modes;
  }

  get hasScrollback(): boolean {
    return this.#terminal.buffer.normal.baseY > 0;
  }

  /** The answers to a program's questions, such as where the cursor is. */
  onReply(send: (data: string) => void): void {
    this.#terminal.onData(send);
  }

  write(data: string): void {
    this.#internals.writeSync(data);
    if (this.#internals._inputHandler._parser.currentState === 0) this.#unfinished = '';
    else {
      const recent = this.#unfinished + data;
      const start = Math.max(0, recent.lastIndexOf(ESC));
      this.#unfinished = recent.slice(start, start + MAX_UNFINISHED_LENGTH);
    }
  }

  resize({ cols, rows }: TerminalSize): void {
    this.#terminal.resize(cols, rows);
  }

  /** What brings another emulator to this state, ready for the output that follows. */
  snapshot(scrollback: number): string {
    // The serializer would carry the present colours over to the start of the alternate screen.
    const content = this.#serializer
      .serialize({ scrollback })
      .replace(ENTER_ALTERNATE, `${ESC}[0m${ENTER_ALTERNATE}`);
    return RESET + content + this.#remainingState() + this.#unfinished;
  }

  /** The last lines with their colours, and none of a program's modes. */
  history(scrollback: number): string {
    const { normal } = this.#terminal.buffer;
    const end = lastLineWithText(normal);
    const range = { start: Math.max(0, normal.baseY - scrollback), end };
    return end < 0 ? '' : this.#serializer.serialize({ range, excludeModes: true, excludeAltBuffer: true });
  }

  /** The last lines as they were printed, before wrapping. */
  text(count: number): string {
    const { active } = this.#terminal.buffer;
    const lines: string[] = [];
    let wrapped = '';
    for (let row = lastLineWithText(active); row >= 0 && lines.length < count; row -= 1) {
      const line = active.getLine(row);
      wrapped = (line?.translateToString(true) ?? '') + wrapped;
      if (line?.isWrapped && row > 0) continue;
      lines.push(wrapped.trimEnd());
      wrapped = '';
    }
    return lines.reverse().join('\n');
  }

  /** What the serializer leaves out. */
  #remainingState(): string {
    const { buffer, coreService, coreMouseService } = this.#internals;
    const { rows, modes } = this.#terminal;
    const { cursorX, cursorY } = this.#terminal.buffer.active;
    const { cursorStyle = '', cursorBlink } = coreService.decPrivateModes;
    const style = CURSOR_STYLES.indexOf(cursorStyle);
    const hasRegion = buffer.scrollTop > 0 || buffer.scrollBottom < rows - 1;
    const row = cursorY - (modes.originMode ? buffer.scrollTop : 0);
    return [
      MOUSE_ENCODINGS[coreMouseService.activeEncoding],
      coreService.isCursorHidden && `${ESC}[?25l`,
      style >= 0 && `${ESC}[${2 * style + (cursorBlink ? 1 : 2)} q`,
      hasRegion && `${ESC}[${buffer.scrollTop + 1};${buffer.scrollBottom + 1}r`,
      // Setting a region, or origin mode, sends the cursor home.
      (hasRegion || modes.originMode) && `${ESC}[${row + 1};${cursorX + 1}H`,
    ]
      .filter(Boolean)
      .join('');
  }
}

function lastLineWithText(buffer: xterm.IBuffer): number {
  let row = buffer.length - 1;
  while (row >= 0 && buffer.getLine(row)?.translateToString(true).trim() === '') row -= 1;
  return row;
}
