import { rmSync } from 'node:fs';
import path from 'node:path';
import { z } from 'zod';
import { Terminal, TerminalSize } from '../../shared/domain/terminal.ts';
import { Problem } from '../../shared/problems/problem.ts';
import { keeperPlaces } from '../keeper/places.ts';
import type { SavedScreen } from '../keeper/protocol.ts';
import { readDocument, writeDocument } from '../store/document.ts';

const Entry = Terminal.pick({
  id: true,
  projectId: true,
  directory: true,
  createdAt: true,
  revivedAt: true,
}).extend({
  shell: z.string(),
});
export type Entry = z.infer<typeof Entry>;

const TERMINALS = { version: 1, schema: z.object({ terminals: z.array(Entry) }) };
const SCREEN = { version: 1, schema: TerminalSize.extend({ text: z.string(), cwd: z.string().optional() }) };

/** The terminals that exist, whether or not a keeper has them. */
export class TerminalStore {
  readonly #stateDir: string;
  readonly #file: string;
  #entries: Entry[] | undefined;

  constructor(stateDir: string) {
    this.#stateDir = stateDir;
    this.#file = path.join(stateDir, 'terminals.json');
  }

  all(): Entry[] {
    return (this.#entries ??= readDocument(this.#file, TERMINALS)?.terminals ?? []);
  }

  find(id: string): Entry | undefined {
    return this.all().find((entry) => entry.id === id);
  }

  get(id: string): Entry {
    const entry = this.find(id);
    if (!entry) throw new Problem('terminalUnknown');
    return entry;
  }

  put(entry: Entry): void {
    const others = this.all().filter(({ id }) => id !== entry.id);
    this.#save([...others, entry].sort((a, b) => a.createdAt.localeCompare(b.createdAt)));
  }

  remove(id: string): void {
    this.#save(this.all().filter((entry) => entry.id !== id));
    rmSync(keeperPlaces(this.#stateDir).screenOf(id), { force: true });
  }

  /** What the keeper last saved. Losing it is no reason to refuse a new shell. */
  savedScreen(id: string): SavedScreen | undefined {
    try {
      return readDocument(keeperPlaces(this.#stateDir).screenOf(id), SCREEN);
    } catch (error) {
      if (error instanceof Problem && error.code === 'storedDataDamaged') return undefined;
      throw error;
    }
  }

  #save(terminals: Entry[]): void {
    writeDocument(this.#file, TERMINALS, { terminals });
    this.#entries = terminals;
  }
}
