import { z } from 'zod';
import { Id, Sha256, Timestamp } from '../../../shared/domain/common.ts';
import { Download } from '../../../shared/domain/download.ts';
import { Reproduction } from '../../../shared/domain/reproduction.ts';
import { Actor, Run } from '../../../shared/domain/run.ts';

const RunRecord = z.object({ type: z.literal('run'), run: Run, stored: z.array(Sha256) });

const VersionRecord = z.object({
  type: z.literal('version'),
  path: z.string(),
  /** Null for a deletion. */
  sha256: Sha256.nullable(),
  size: z.int(),
  /** `agent`, `save`, `outside`, `restore` or `download`. The list is open. */
  source: z.string(),
  actor: Actor.nullable(),
  download: Download.optional(),
  stored: z.array(Sha256),
});
export type VersionRecord = z.infer<typeof VersionRecord>;

const ReproductionRecord = z.object({
  type: z.literal('reproduction'),
  reproduction: Reproduction,
  stored: z.array(Sha256),
});

/** Its fields are read by `main/research/records/`, so a kind that a later release adds is no damage here. */
const ResearchLine = z.object({
  type: z.literal('research'),
  record: z.looseObject({ id: Id, kind: z.string(), investigation: Id.optional() }),
  stored: z.array(Sha256),
});

/** A person's answer to a finding of a review. A later one takes its place, and one with no reason withdraws it. */
const DismissalRecord = z.object({
  type: z.literal('dismissal'),
  document: z.string(),
  finding: z.string(),
  check: z.string(),
  reason: z.string().nullable(),
  by: z.string(),
  stored: z.array(Sha256),
});

const PruneRecord = z.object({ type: z.literal('prune'), removed: z.array(Sha256) });

/** A fact to be appended. `stored` names the objects that were on disk when it was written. */
export const LedgerRecord = z.discriminatedUnion('type', [
  RunRecord,
  VersionRecord,
  ReproductionRecord,
  ResearchLine,
  DismissalRecord,
  PruneRecord,
]);
export type LedgerRecord = z.infer<typeof LedgerRecord>;

const KNOWN_TYPES = new Set<string>(LedgerRecord.options.map((option) => option.shape.type.value));

export function isKnownType(type: string): boolean {
  return KNOWN_TYPES.has(type);
}

/** What every line has, whatever its type. */
export const Envelope = z.object({
  v: z.int(),
  prev: Sha256.nullable(),
  time: Timestamp,
  type: z.string(),
  hash: Sha256,
});
export type Envelope = z.infer<typeof Envelope>;

/** The versions of files that a record names. The replies behind a download share its file's restrictions. */
export function versionsIn(record: LedgerRecord): { path: string; sha256: string | null }[] {
  if (record.type === 'run') return [...record.run.inputs, ...record.run.outputs];
  if (record.type === 'reproduction') return record.reproduction.outputs;
  if (record.type !== 'version') return [];
  const replies = record.download?.requests.map(({ sha256 }) => ({ path: record.path, sha256 })) ?? [];
  return [record, ...replies];
}

/** Names one version of one file. */
export function versionKey({ path, sha256 }: { path: string; sha256: string | null }): string {
  return `${sha256} ${path}`;
}
