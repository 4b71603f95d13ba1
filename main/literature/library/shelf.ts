import { appendFileSync, mkdirSync } from 'node:fs';
import path from 'node:path';
import { z } from 'zod';
import { LIBRARY_FILE, LibraryEntry } from '../../../shared/domain/library.ts';
import { messageOf, Problem } from '../../../shared/problems/problem.ts';
import { describeIssues } from '../../../shared/validation.ts';
import { explainChangeError, writablePlace } from '../../files/places.ts';
import { refuseNewer } from '../../store/document.ts';
import { readLines, setAsideTornLine } from '../../store/json-lines.ts';
import { parseJson } from '../../store/json.ts';
import { stampOf } from '../../store/stamp.ts';
import { mayBeSame } from '../works.ts';

const VERSION = 1;

const Head = z.object({ v: z.int(), removed: z.boolean().optional() });

interface Line {
  entry: LibraryEntry;
  removed: boolean | undefined;
  number: number;
}

/** A library's file. It is only added to, and the last line with a key counts, so a crash or a merge loses no entry. */
export class Shelf {
  readonly root: string;
  #entries = new Map<string, LibraryEntry>();
  #removed = new Map<string, LibraryEntry>();
  #stamp = '';

  constructor(root: string) {
    this.root = root;
  }

  /** By key, the oldest first. */
  get entries(): ReadonlyMap<string, LibraryEntry> {
    this.#catchUp();
    return this.#entries;
  }

  /** A manuscript may still cite these, so their keys go to no other work. */
  get removed(): ReadonlyMap<string, LibraryEntry> {
    this.#catchUp();
    return this.#removed;
  }

  get(key: string): LibraryEntry {
    const entry = this.entries.get(key);
    if (!entry) throw new Problem('entryUnknown', { key });
    return entry;
  }

  put(entries: LibraryEntry[], { removed }: { removed?: true } = {}): void {
    if (entries.length === 0) return;
    this.#catchUp();
    const file = this.#file;
    try {
      mkdirSync(path.dirname(file), { recursive: true });
      const text = entries.map((entry) => `${JSON.stringify({ v: VERSION, removed, ...entry })}\n`).join('');
      appendFileSync(file, this.#endLastLine(file) + text, { flush: true });
    } catch (error) {
      throw explainChangeError(error, LIBRARY_FILE);
    }
    for (const entry of entries) this.#place(entry, removed);
    this.#stamp = stampOf(file);
  }

  get #file(): string {
    return writablePlace(this.root, LIBRARY_FILE);
  }

  #place(entry: LibraryEntry, removed: boolean | undefined): void {
    (removed ? this.#entries : this.#removed).delete(entry.key);
    (removed ? this.#removed : this.#entries).set(entry.key, entry);
  }

  #catchUp(): void {
    const stamp = stampOf(this.#file);
    if (stamp === this.#stamp) return;
    const { lines, torn } = readLines(this.#file);
    const read = [...lines, ...(isWhole(torn) ? [String(torn)] : [])].flatMap(parseLine);
    refuseSharedKeys(read);
    [this.#entries, this.#removed, this.#stamp] = [new Map(), new Map(), stamp];
    for (const { entry, removed } of read) this.#place(entry, removed);
  }

  /** An editor may leave the last line without its end, and a crash may cut it short. */
  #endLastLine(file: string): string {
    const size = Number(this.#stamp.split(' ')[1] ?? 0);
    if (readLines(file, Math.max(0, size - 1)).torn.length === 0) return '';
    const lines = readLines(file);
    if (isWhole(lines.torn)) return '\n';
    setAsideTornLine(file, lines);
    return '';
  }
}

function isWhole(line: Buffer): boolean {
  return Boolean(parseJson(String(line)));
}

/** Two branches can give one key to two works, and after their merge the later would pass for the earlier. */
function refuseSharedKeys(lines: Line[]): void {
  const latest = new Map<string, LibraryEntry>();
  for (const { entry, number } of lines) {
    const { key, addedAt, work } = entry;
    const before = latest.get(key);
    if (before && before.addedAt !== addedAt && !mayBeSame(before.work, work)) {
      throw new Problem('keyShared', { path: LIBRARY_FILE, line: number, key });
    }
    latest.set(key, entry);
  }
}

function parseLine(line: string, index: number): Line[] {
  if (line.trim() === '') return [];
  try {
    const json: unknown = JSON.parse(line.trim());
    const { v, removed } = Head.parse(json);
    refuseNewer(LIBRARY_FILE, v, VERSION);
    return [{ entry: LibraryEntry.parse(json), removed, number: index + 1 }];
  } catch (error) {
    if (error instanceof Problem) throw error;
    const detail = error instanceof z.ZodError ? describeIssues(error.issues.slice(0, 1)) : messageOf(error);
    throw new Problem('libraryDamaged', { path: LIBRARY_FILE, line: index + 1, detail });
  }
}
