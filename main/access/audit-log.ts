import { appendFileSync, globSync, mkdirSync } from 'node:fs';
import path from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { AuditEntry, type AuditFilter } from '../../shared/domain/access.ts';
import type { Logger } from '../host/logger.ts';
import { refuseNewer } from '../store/document.ts';
import { readLines, setAsideTornLine } from '../store/json-lines.ts';
import { parseJson } from '../store/json.ts';
import { foldName } from './accounts.ts';

const VERSION = 1;
const REFUSALS_PER_MINUTE = 60;
const REPEAT_MS = 10 * 60_000;

type Unstamped = Omit<AuditEntry, 'time'>;

function matches(entry: AuditEntry, { account, sessionId, action, since, until }: AuditFilter): boolean {
  const time = Date.parse(entry.time);
  const actions = [entry.action, ...entry.action.split('.')].map((name) => name.toLowerCase());
  return (
    (!account || [entry.by, foldName(entry.account ?? '')].includes(foldName(account))) &&
    (!sessionId || entry.session === sessionId) &&
    (!action || actions.includes(action.toLowerCase())) &&
    (!since || time >= Date.parse(since)) &&
    (!until || time < Date.parse(until))
  );
}

/** Who did what: JSON Lines, in a file for each day. */
export class AuditLog {
  readonly #folder: string;
  readonly #logger: Logger;
  readonly #refusals = new Map<string, number>();
  readonly #recent = new Map<string, number>();
  #minute = '';
  #file = '';

  constructor(stateDir: string, logger: Logger) {
    this.#folder = path.join(stateDir, 'audit');
    this.#logger = logger;
  }

  add(entry: Unstamped): void {
    const time = new Date().toISOString();
    const refusals = entry.outcome === 'refused' ? this.#countRefusal(entry, time) : 0;
    if (refusals > REFUSALS_PER_MINUTE) return;
    const note = refusals === REFUSALS_PER_MINUTE ? ' (later refusals in this minute are left out)' : '';
    try {
      this.#append({ time, ...entry, detail: entry.detail + note });
    } catch (error) {
      // What it would record has happened, so the call does not fail.
      this.#logger.error({ err: error }, 'the audit log cannot be written');
    }
  }

  /** For what is done many times a second, such as typing. */
  addUnlessRecent(entry: Unstamped): void {
    for (const [key, time] of this.#recent) if (time < Date.now() - REPEAT_MS) this.#recent.delete(key);
    const key = JSON.stringify(entry);
    if (this.#recent.has(key)) return;
    this.#recent.set(key, Date.now());
    this.add(entry);
  }

  async list(filter: AuditFilter): Promise<AuditEntry[]> {
    const days = globSync('*.jsonl', { cwd: this.#folder })
      .map((name) => path.basename(name, '.jsonl'))
      .filter((day) => day >= (filter.since?.slice(0, 10) ?? '') && day <= (filter.until ?? day));
    let found: AuditEntry[] = [];
    for (const day of days.sort().reverse()) {
      found = found.concat(
        this.#read(day)
          .filter((entry) => matches(entry, filter))
          .reverse(),
      );
      if (found.length >= filter.limit) break;
      await setImmediate();
    }
    return found.slice(0, filter.limit);
  }

  /** A flood of refusals must not fill the disk, nor crowd out those of other callers. */
  #countRefusal({ by, account, action }: Unstamped, time: string): number {
    const minute = time.slice(0, 16);
    if (minute !== this.#minute) this.#refusals.clear();
    this.#minute = minute;
    const key = `${by} ${account} ${action}`;
    const count = (this.#refusals.get(key) ?? 0) + 1;
    this.#refusals.set(key, count);
    return count;
  }

  #append(entry: AuditEntry): void {
    const file = path.join(this.#folder, `${entry.time.slice(0, 10)}.jsonl`);
    if (file !== this.#file) setAsideTornLine(file, readLines(file));
    // A write that fails may leave half a line.
    this.#file = '';
    mkdirSync(this.#folder, { recursive: true });
    appendFileSync(file, `${JSON.stringify({ version: VERSION, ...entry })}\n`, { mode: 0o600 });
    this.#file = file;
  }

  #read(day: string): AuditEntry[] {
    const file = path.join(this.#folder, `${day}.jsonl`);
    return readLines(file).lines.flatMap((line, index) => {
      const stored = parseJson(line) as { version?: number } | undefined;
      refuseNewer(file, stored?.version ?? VERSION, VERSION);
      const entry = AuditEntry.safeParse(stored).data;
      if (!entry) this.#logger.warn({ file, line: index + 1 }, 'a line of the audit log cannot be read');
      return entry ?? [];
    });
  }
}
