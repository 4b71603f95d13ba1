import { hash } from 'node:crypto';
import { refuseNewer } from '../../store/document.ts';
import { parseJson } from '../../store/json.ts';
import { Envelope, isKnownType, LedgerRecord } from './records.ts';

const LEDGER_FORMAT = 1;

const SEAL = /,"hash":"([0-9a-f]{64})"\}\r?$/;

/** Longer than the seal at the end of a line. */
export const SEAL_BYTES = 80;

export interface Entry extends Envelope {
  /** Undefined for a type that a later release added. */
  record: LedgerRecord | undefined;
}

export function sha256Of(content: string | Uint8Array): string {
  return hash('sha256', content);
}

/** The hash covers the line's own bytes, so no canonical form of JSON is needed to check it. */
export function sealLine(record: LedgerRecord, prev: string | null, time: string): string {
  const body = JSON.stringify({ v: LEDGER_FORMAT, prev, time, ...record });
  return `${body.slice(0, -1)},"hash":"${sha256Of(body)}"}`;
}

/** How `sealLine` begins the line that follows `prev`. */
export function openingAfter(prev: string | null): string {
  return JSON.stringify({ v: LEDGER_FORMAT, prev }).slice(0, -1);
}

/** What the next line names as `prev`. A damaged line has no seal, and counts by its bytes. */
export function linkTo(line: string): string {
  return SEAL.exec(line.slice(-SEAL_BYTES))?.[1] ?? sha256Of(line);
}

export function isIntact(line: string): boolean {
  return sha256Of(line.replace(SEAL, '}')) === linkTo(line) && SEAL.test(line);
}

/** Undefined for a damaged line. One in a newer format is refused. */
export function parseLine(file: string, line: string): Entry | undefined {
  const value = parseJson(line);
  if (typeof value === 'object' && value !== null && 'v' in value && typeof value.v === 'number') {
    refuseNewer(file, value.v, LEDGER_FORMAT);
  }
  const envelope = Envelope.safeParse(value).data;
  if (!envelope) return undefined;
  if (!isKnownType(envelope.type)) return { ...envelope, record: undefined };
  const record = LedgerRecord.safeParse(value).data;
  return record && { ...envelope, record };
}
