import { closeSync, openSync, readSync } from 'node:fs';
import path from 'node:path';
import type { Statement } from 'better-sqlite3';
import type { Reproduction } from '../../../shared/domain/reproduction.ts';
import type { Run } from '../../../shared/domain/run.ts';
import { type Database, openDatabase } from '../../store/database.ts';
import { readLines } from '../../store/json-lines.ts';
import { INDEX_MIGRATIONS } from './index-schema.ts';
import { type Entry, parseLine, SEAL_BYTES } from './ledger-line.ts';
import { ledgerFiles } from './ledger.ts';

/** One occasion on which a file was seen. Its source is `read` or `run` when a run saw it. */
export interface Sighting {
  n: number;
  path: string;
  sha256: string | null;
  size: number;
  time: string;
  source: string;
  run: string | null;
  /** As JSON. */
  actor: string | null;
  ambiguous: number;
}

interface Cursor {
  file: string;
  offset: number;
  seal: string;
}

/** The ledger in SQLite. It holds nothing that cannot be worked out again, so it may be deleted at any time. */
export class RecordIndex implements Disposable {
  readonly #database: Database;
  readonly #root: string;
  readonly #statements = new Map<string, Statement>();

  constructor(file: string, root: string) {
    this.#database = openDatabase(file, INDEX_MIGRATIONS);
    this.#root = root;
  }

  [Symbol.dispose](): void {
    this.#database.close();
  }

  get<Row>(sql: string, ...parameters: unknown[]): Row | undefined {
    return this.#prepare(sql).get(...parameters) as Row | undefined;
  }

  all<Row>(sql: string, ...parameters: unknown[]): Row[] {
    return this.#prepare(sql).all(...parameters) as Row[];
  }

  change(sql: string, ...parameters: unknown[]): void {
    this.#prepare(sql).run(...parameters);
  }

  transaction(work: () => void): void {
    this.#database.transaction(work).immediate();
  }

  run(id: string): Run | undefined {
    const row = this.get<{ run: string }>('SELECT run FROM runs WHERE id = ?', id);
    return row && (JSON.parse(row.run) as Run);
  }

  lastSighting(projectPath: string): Sighting | undefined {
    return this.get('SELECT * FROM sightings WHERE path = ? ORDER BY time DESC, n DESC LIMIT 1', projectPath);
  }

  lastReproduction(projectPath: string, sha256: string): Reproduction | null {
    const row = this.get<{ reproduction: string }>(
      'SELECT reproduction FROM reproductions WHERE path = ? AND sha256 = ? ORDER BY time DESC, rowid DESC',
      projectPath,
      sha256,
    );
    return row ? (JSON.parse(row.reproduction) as Reproduction) : null;
  }

  /** Reads what was appended since last time. If a ledger was replaced or removed, it starts again. */
  catchUp(): void {
    if (this.#isUpToDate()) return;
    this.transaction(() => {
      const files = ledgerFiles(this.#root);
      if (!this.#cursors().every((cursor) => stillHolds(files, cursor))) this.#forgetLedger();
      const offsets = new Map(this.#cursors().map(({ file, offset }) => [file, offset]));
      for (const file of files) {
        const { lines, end } = readLines(file, offsets.get(path.basename(file)));
        for (const line of lines) this.#apply(parseLine(file, line));
        this.change(
          'REPLACE INTO cursors VALUES (?, ?, ?)',
          path.basename(file),
          end,
          bytesBefore(file, end),
        );
      }
    });
  }

  #forgetLedger(): void {
    for (const table of [
      'cursors',
      'runs',
      'run_counts',
      'sightings',
      'reproductions',
      'variants',
      'downloads',
      'research',
      'dismissals',
    ]) {
      this.change(`DELETE FROM ${table}`);
    }
  }

  #isUpToDate(): boolean {
    const files = ledgerFiles(this.#root);
    const cursors = this.#cursors();
    // Asking for one byte more also shows whether anything follows.
    return files.length === cursors.length && cursors.every((cursor) => stillHolds(files, cursor, 1));
  }

  #cursors(): Cursor[] {
    return this.all('SELECT * FROM cursors');
  }

  #apply(entry: Entry | undefined): void {
    if (entry?.record?.type === 'run') this.#addRun(entry.record.run, entry.time);
    if (entry?.record?.type === 'reproduction') this.#addReproduction(entry.record.reproduction, entry.time);
    if (entry?.record?.type === 'research') {
      const { record } = entry.record;
      const row = [
        record.id,
        record.kind,
        record.investigation,
        entry.time,
        entry.hash,
        JSON.stringify(record),
      ];
      this.change('INSERT INTO research VALUES (NULL, ?, ?, ?, ?, ?, ?)', ...row);
    }
    if (entry?.record?.type === 'dismissal') {
      const { document, finding, reason, by } = entry.record;
      this.change('INSERT INTO dismissals VALUES (?, ?, ?, ?, ?)', document, finding, entry.time, reason, by);
    }
    if (entry?.record?.type === 'version') {
      const { actor, download, ...version } = entry.record;
      if (download && version.sha256) {
        const sql = 'INSERT INTO downloads VALUES (?, ?, ?, ?)';
        this.change(sql, version.path, version.sha256, entry.time, JSON.stringify({ ...download, actor }));
      }
      this.#addSighting({
        ...version,
        time: entry.time,
        run: null,
        actor: actor && JSON.stringify(actor),
        ambiguous: 0,
      });
    }
  }

  /** A later record of the same run replaces the earlier one, and adds the files that are new in it. */
  #addRun(run: Run, time: string): void {
    const earlier = this.run(run.id);
    if (earlier) this.change('DELETE FROM runs WHERE id = ?', run.id);
    this.change(
      'INSERT INTO runs VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)',
      run.id,
      run.startedAt,
      time,
      run.status,
      run.remote?.machine ?? run.machine?.name ?? '',
      run.actor?.session ?? '',
      Number(run.outputs.length > 0 || Boolean(run.deletions?.length || run.importedFrom)),
      [run.id, run.command, ...run.outputs.map((output) => output.path)].join('\n').toLowerCase(),
      JSON.stringify(run),
    );
    const known = new Set(earlier && sightingsIn(earlier).map((sighting) => JSON.stringify(sighting)));
    const actor = run.actor && JSON.stringify(run.actor);
    for (const sighting of sightingsIn(run)) {
      if (!earlier || !known.has(JSON.stringify(sighting))) {
        this.#addSighting({ ...sighting, time, run: run.id, actor });
      }
    }
  }

  #addReproduction(reproduction: Reproduction, time: string): void {
    const sql = 'INSERT INTO reproductions VALUES (?, ?, ?, ?)';
    this.change(sql, reproduction.path, reproduction.sha256, time, JSON.stringify(reproduction));
    for (const { path: file, sha256, recorded } of reproduction.outputs) {
      if (sha256 && sha256 !== recorded) {
        this.change('INSERT INTO variants VALUES (?, ?, ?)', file, sha256, time);
      }
    }
  }

  #addSighting(sighting: Omit<Sighting, 'n'>): void {
    this.change(
      'INSERT INTO sightings VALUES (NULL, :path, :sha256, :size, :time, :source, :run, :actor, :ambiguous)',
      sighting,
    );
  }

  #prepare(sql: string): Statement {
    const statement = this.#statements.get(sql) ?? this.#database.prepare(sql);
    this.#statements.set(sql, statement);
    return statement;
  }
}

function sightingsIn(run: Run): Omit<Sighting, 'n' | 'time' | 'run' | 'actor'>[] {
  return [
    ...run.inputs.map(({ path, sha256, size }) => ({ path, sha256, size, source: 'read', ambiguous: 0 })),
    ...run.outputs.map(({ path, sha256, size, ambiguous }) => ({
      path,
      sha256,
      size,
      source: 'run',
      ambiguous: Number(ambiguous),
    })),
    ...(run.deletions ?? []).map(({ path }) => ({
      path,
      sha256: null,
      size: 0,
      source: 'run',
      ambiguous: 0,
    })),
  ];
}

function stillHolds(files: string[], cursor: Cursor, beyond = 0): boolean {
  const file = files.find((candidate) => path.basename(candidate) === cursor.file);
  return file !== undefined && bytesBefore(file, cursor.offset, beyond) === cursor.seal;
}

function bytesBefore(file: string, offset: number, beyond = 0): string {
  const start = Math.max(0, offset - SEAL_BYTES);
  const bytes = Buffer.alloc(offset - start + beyond);
  const descriptor = openSync(file, 'r');
  try {
    return bytes.toString('hex', 0, readSync(descriptor, bytes, 0, bytes.length, start));
  } finally {
    closeSync(descriptor);
  }
}
