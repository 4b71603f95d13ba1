import { appendFileSync, existsSync, mkdirSync, readdirSync, statSync } from 'node:fs';
import path from 'node:path';
import { Problem } from '../../../shared/problems/problem.ts';
import { syncFolder } from '../../platform/durability.ts';
import { explainWriteError } from '../../platform/file-errors.ts';
import { recordsPath } from '../../projects/project-folder.ts';
import { type Lines, readLines, setAsideTornLine } from '../../store/json-lines.ts';
import { tryLock } from '../../store/lock.ts';
import { linkTo, parseLine, sealLine } from './ledger-line.ts';
import type { LedgerRecord } from './records.ts';

const LOCK_WAIT_MS = 30_000;
const TAIL_BYTES = 16 * 1024;

/** The ledger files of every machine that has written to a project. */
export function ledgerFiles(root: string): string[] {
  const folder = recordsPath(root, 'ledger');
  if (!existsSync(folder)) return [];
  return readdirSync(folder)
    .filter((name) => name.endsWith('.jsonl') && !name.startsWith('.'))
    .sort()
    .map((name) => path.join(folder, name));
}

export interface LedgerWriter {
  root: string;
  machineId: string;
  /** Outside the project, where neither a sync service nor a network disk can upset it. */
  lockFile: string;
}

/** Returns once the records are on disk. */
export function appendToLedger({ root, machineId, lockFile }: LedgerWriter, records: LedgerRecord[]): void {
  using lock = tryLock(lockFile, LOCK_WAIT_MS);
  if (!lock) throw new Problem('ledgerBusy', { path: root });
  const file = recordsPath(root, 'ledger', `${machineId}.jsonl`);
  try {
    mkdirSync(path.dirname(file), { recursive: true });
    const tail = readTail(file);
    const last = tail.lines.at(-1);
    const lastTime = (last === undefined ? undefined : parseLine(file, last)?.time) ?? '';
    setAsideTornLine(file, tail);
    // Records are ordered by time, so a clock that was set back must not reorder them.
    const now = new Date().toISOString();
    const time = now > lastTime ? now : lastTime;
    let prev = last === undefined ? null : linkTo(last);
    const lines = records.map((record) => {
      const line = sealLine(record, prev, time);
      prev = linkTo(line);
      return `${line}\n`;
    });
    appendFileSync(file, lines.join(''), { flush: true });
    if (last === undefined) syncFolder(path.dirname(file));
  } catch (error) {
    throw explainWriteError(error, root);
  }
}

/** Enough of the end to hold the last whole line. The first line that it returns may be a fragment. */
function readTail(file: string): Lines {
  const size = statSync(file, { throwIfNoEntry: false })?.size ?? 0;
  for (let length = TAIL_BYTES; ; length *= 4) {
    const tail = readLines(file, Math.max(0, size - length));
    if (tail.lines.length > 1 || length >= size) return tail;
  }
}
