import path from 'node:path';
import { linkTo, parseLine, sealLine } from '../provenance/store/ledger-line.ts';
import { ledgerFiles } from '../provenance/store/ledger.ts';
import type { LedgerRecord } from '../provenance/store/records.ts';
import { readLines } from '../store/json-lines.ts';

export interface DatedRecord {
  time: string;
  record: LedgerRecord;
}

/** The ledger at one moment. Runs that go on meanwhile only append to it. */
export interface LedgerSnapshot {
  files: { file: string; size: number; head: string }[];
  records: DatedRecord[];
}

export function readLedger(root: string): LedgerSnapshot {
  const snapshot: LedgerSnapshot = { files: [], records: [] };
  for (const file of ledgerFiles(root)) {
    const { lines, end } = readLines(file);
    const last = lines.at(-1);
    if (last !== undefined) snapshot.files.push({ file, size: end, head: linkTo(last) });
    for (const line of lines) {
      const entry = parseLine(file, line);
      if (entry?.record) snapshot.records.push({ time: entry.time, record: entry.record });
    }
  }
  return snapshot;
}

/** The text of a new ledger file, with a chain of its own, in which records keep the times that they had. */
export function sealLedger(records: DatedRecord[]): string {
  let prev: string | null = null;
  return records
    .toSorted((a, b) => Date.parse(a.time) - Date.parse(b.time))
    .map(({ time, record }) => {
      const line = sealLine(record, prev, time);
      prev = linkTo(line);
      return `${line}\n`;
    })
    .join('');
}

/** The last hash of each ledger file, as `verify` prints them. */
export function headsOf({ files }: LedgerSnapshot): Record<string, string> {
  return Object.fromEntries(files.map(({ file, head }) => [path.basename(file, '.jsonl'), head]));
}
