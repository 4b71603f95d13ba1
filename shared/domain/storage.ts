import { z } from 'zod';
import { ProblemReportSchema, Sha256 } from './common.ts';

/** Which files a project records by hash alone. */
export const StoragePolicy = z.object({
  maxStoredBytes: z.int().min(0),
  /** Files, folders or glob patterns, relative to the project. */
  restricted: z.array(z.string().min(1).max(4096)).max(1000),
});
export type StoragePolicy = z.infer<typeof StoragePolicy>;

export const DiskUse = z.object({
  ledgerBytes: z.int(),
  objectBytes: z.int(),
  objects: z.int(),
  /** What pruning versions of every age would free. */
  prunableBytes: z.int(),
});
export type DiskUse = z.infer<typeof DiskUse>;

export const Pruned = z.object({ objects: z.int(), bytes: z.int() });
export type Pruned = z.infer<typeof Pruned>;

export const DEFAULT_PRUNE_DAYS = 30;
export const MAX_PRUNE_DAYS = 36_500;

export const Verification = z.object({
  ok: z.boolean(),
  /** The last hash of each machine's ledger file. */
  heads: z.record(z.string(), Sha256),
  problems: z.array(ProblemReportSchema),
  /** Worth knowing, but no damage. */
  notes: z.array(ProblemReportSchema),
  records: z.int(),
  objects: z.int(),
});
export type Verification = z.infer<typeof Verification>;
