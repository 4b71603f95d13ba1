import { rmSync } from 'node:fs';
import { replaceFile } from '../platform/replace-file.ts';
import { KeptTerminal } from './kept-terminal.ts';
import type { KeeperPlaces } from './places.ts';
import { type Methods, UNKNOWN_TERMINAL } from './protocol.ts';

const WATCH_INTERVAL_MS = 500;
const SAVE_INTERVAL_MS = 2000;

/** Holds terminals while hosts come and go. It starts what it is told, and knows nothing of shells or projects. */
export class Keeper {
  readonly methods: Omit<Methods, 'greet'>;
  readonly #places: KeeperPlaces;
  readonly #terminals = new Map<string, KeptTerminal>();
  readonly #savedRevisions = new WeakMap<KeptTerminal, number>();
  readonly #onChange: () => void;

  constructor(places: KeeperPlaces, onChange: () => void) {
    this.#places = places;
    this.#onChange = onChange;
    this.methods = {
      start: (launch) => {
        if (this.#terminals.get(launch.id)?.isRunning) return;
        const started = new KeptTerminal(launch, onChange);
        this.#terminals.get(launch.id)?.[Symbol.dispose]();
        this.#terminals.set(launch.id, started);
        onChange();
      },
      stop: ({ id }) => {
        this.#terminals.get(id)?.[Symbol.dispose]();
        this.#terminals.delete(id);
        rmSync(places.screenOf(id), { force: true });
        onChange();
      },
      list: () => [...this.#terminals.values()].map((terminal) => terminal.status()),
      saved: ({ id }) => this.#find(id).saved(),
      output: ({ id, cursor }) => this.#find(id).output(cursor),
      write: ({ id, data, binary }) => this.#find(id).write(binary ? Buffer.from(data, 'latin1') : data),
      resize: ({ id, cols, rows }) => this.#find(id).resize({ cols, rows }),
      text: ({ id, lines }) => this.#find(id).text(lines),
    };
    this.#watchForegrounds();
    setInterval(() => void this.save((terminal) => !terminal.isFlooding), SAVE_INTERVAL_MS).unref();
  }

  get isNeeded(): boolean {
    return this.#terminals.values().some((terminal) => terminal.isRunning);
  }

  /** A full disk must not end anyone's programs, so a failure is only logged. */
  async save(wanted: (terminal: KeptTerminal) => boolean = () => true): Promise<void> {
    for (const terminal of [...this.#terminals.values()].filter(wanted)) {
      if (this.#savedRevisions.get(terminal) === terminal.revision) continue;
      const { id, revision } = terminal;
      try {
        const saved = JSON.stringify({ version: 1, ...(await terminal.saved()) });
        if (this.#terminals.get(id) !== terminal) continue;
        await replaceFile(this.#places.screenOf(id), saved, { mode: 0o600 });
        if (!this.#terminals.has(id)) rmSync(this.#places.screenOf(id), { force: true });
        this.#savedRevisions.set(terminal, revision);
      } catch (error) {
        console.error(`the screen of ${id} was not saved:`, error);
      }
    }
  }

  #find(id: string): KeptTerminal {
    const terminal = this.#terminals.get(id);
    if (!terminal) throw new Error(UNKNOWN_TERMINAL);
    return terminal;
  }

  /** No system tells of a change of foreground program. */
  #watchForegrounds(): void {
    let known = '';
    setInterval(() => {
      const now = this.methods
        .list({})
        .map(({ foreground }) => foreground)
        .join('\n');
      if (now !== known) this.#onChange();
      known = now;
    }, WATCH_INTERVAL_MS).unref();
  }
}
