import { existsSync } from 'node:fs';
import path from 'node:path';
import type { Verification } from '../../shared/domain/storage.ts';
import { Problem } from '../../shared/problems/problem.ts';
import { pathWithin } from '../platform/paths.ts';
import { readLines } from '../store/json-lines.ts';
import { isIntact, linkTo, openingAfter, parseLine } from './store/ledger-line.ts';
import { ledgerFiles } from './store/ledger.ts';
import { hashFile, ObjectStore } from './store/objects.ts';
import { type LedgerRecord, versionsIn } from './store/records.ts';

/** The last word on whether an object should be there. */
type Expectations = Map<string, { time: string; expected: boolean; name: string }>;

/** Checks every chain and every stored byte. It reads the files themselves, and trusts no index. */
export async function verifyRecords(root: string): Promise<Verification> {
  const expectations: Expectations = new Map();
  const result = verifyChains(root, expectations);

  const objects = new ObjectStore(root);
  for (const [sha256, { expected, name }] of expectations) {
    if (expected && !objects.has(sha256)) {
      result.problems.push(new Problem('objectMissing', { path: name, sha256 }).report);
    }
  }
  for (const { sha256 } of objects.list()) {
    result.objects += 1;
    if ((await hashFile(objects.pathOf(sha256))) === sha256) continue;
    const name = expectations.get(sha256)?.name ?? 'an unrecorded file';
    result.problems.push(new Problem('objectDamaged', { path: name, sha256 }).report);
  }
  return { ...result, ok: result.problems.length === 0 };
}

/** The chains alone. With no expectations to gather, a line whose seal and link hold is not even parsed. */
export function verifyChains(root: string, expectations?: Expectations): Verification {
  const result: Verification = { ok: true, heads: {}, problems: [], notes: [], records: 0, objects: 0 };
  for (const file of ledgerFiles(root)) {
    checkChain(file, pathWithin(root, file) ?? file, result, expectations);
  }
  return { ...result, ok: result.problems.length === 0 };
}

function checkChain(file: string, name: string, result: Verification, expectations?: Expectations): void {
  const { lines, torn } = readLines(file);
  let head: string | null = null;
  let afterDamage = false;
  for (const [position, line] of lines.entries()) {
    if (!expectations && line.startsWith(openingAfter(head)) && isIntact(line)) {
      [head, afterDamage] = [linkTo(line), false];
      continue;
    }
    const where = { path: name, line: position + 1 };
    const entry = parseLine(file, line);
    if (!entry) result.problems.push(new Problem('ledgerLineDamaged', where).report);
    else if (!isIntact(line)) result.problems.push(new Problem('ledgerLineEdited', where).report);
    else if (entry.prev !== head && !afterDamage) {
      result.problems.push(new Problem('ledgerGap', where).report);
    }
    if (expectations && entry?.record) expect(expectations, entry.record, entry.time);
    afterDamage = !entry;
    head = linkTo(line);
  }
  result.records += lines.length;
  if (head) result.heads[path.basename(file, '.jsonl')] = head;
  if (torn.length > 0 || existsSync(`${file}.torn`)) {
    result.notes.push(new Problem('ledgerLineTorn', { path: name }).report);
  }
}

function expect(expectations: Expectations, record: LedgerRecord, time: string): void {
  const names = new Map(versionsIn(record).map((file) => [file.sha256, file.path]));
  const fallback = record.type === 'run' ? `the log of ${record.run.id}` : '';
  for (const sha256 of record.type === 'prune' ? record.removed : record.stored) {
    if (time < (expectations.get(sha256)?.time ?? '')) continue;
    const name = names.get(sha256) ?? fallback;
    expectations.set(sha256, { time, expected: record.type !== 'prune', name });
  }
}
