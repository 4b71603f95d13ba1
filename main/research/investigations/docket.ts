import path from 'node:path';
import { z } from 'zod';
import { Id } from '../../../shared/domain/common.ts';
import { localDate } from '../../sessions/session-folder.ts';
import { readDocument, writeDocument } from '../../store/document.ts';

const Place = z.object({ projectId: Id, investigationId: Id });
export type Place = z.infer<typeof Place>;

const Stored = z.object({
  queue: z.array(Place),
  day: z.string(),
  /** US dollars on that day, by provider. */
  spent: z.array(z.tuple([z.string(), z.number()])),
});
type Stored = z.infer<typeof Stored>;

const FORMAT = { version: 1, schema: Stored };

export function keyOf({ projectId, investigationId }: Place): string {
  return `${projectId}/${investigationId}`;
}

/**
 * The investigations that this machine has taken on, and what they have spent today. It is in the state folder, so that
 * opening a synced or imported project resumes nothing.
 */
export class Docket {
  readonly #file: string;

  constructor(stateDir: string) {
    this.#file = path.join(stateDir, 'investigations.json');
  }

  /** The oldest first. */
  get queue(): Place[] {
    return this.#read().queue;
  }

  has(place: Place): boolean {
    return this.queue.some((other) => keyOf(other) === keyOf(place));
  }

  add({ projectId, investigationId }: Place): void {
    const place = { projectId, investigationId };
    if (!this.has(place)) this.#write({ queue: [...this.queue, place] });
  }

  remove(place: Place): void {
    this.#write({ queue: this.queue.filter((other) => keyOf(other) !== keyOf(place)) });
  }

  spentToday(): Map<string, number> {
    const { day, spent } = this.#read();
    return new Map(day === localDate(new Date()) ? spent : []);
  }

  charge(provider: string, dollars: number): void {
    const spent = this.spentToday();
    spent.set(provider, (spent.get(provider) ?? 0) + dollars);
    this.#write({ day: localDate(new Date()), spent: [...spent] });
  }

  #read(): Stored {
    return readDocument(this.#file, FORMAT) ?? { queue: [], day: '', spent: [] };
  }

  #write(changes: Partial<Stored>): void {
    writeDocument(this.#file, FORMAT, { ...this.#read(), ...changes });
  }
}
