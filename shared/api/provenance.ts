import { z } from 'zod';
import { Id, Sha256 } from '../domain/common.ts';
import { FileVersion } from '../domain/history.ts';
import { Lineage, MAX_LINEAGE_NODES } from '../domain/lineage.ts';
import {
  DEFAULT_PRUNE_DAYS,
  DiskUse,
  MAX_PRUNE_DAYS,
  Pruned,
  StoragePolicy,
  Verification,
} from '../domain/storage.ts';
import { StaleResult, Trace } from '../domain/trace.ts';
import { ByteLimit, FileReference } from './files.ts';
import { method } from './method.ts';

const ProjectReference = z.object({ projectId: Id });

export const provenance = {
  trace: method('view', 'GET /projects/{projectId}/trace', 'Say where a file came from')
    .input(FileReference)
    .output(Trace),

  version: method('view', 'GET /projects/{projectId}/versions/{sha256}', "Read a recorded version's bytes")
    .input(FileReference.extend({ sha256: Sha256, maxBytes: ByteLimit }))
    .output(z.file()),

  stale: method('view', 'GET /projects/{projectId}/stale', 'List the results that are out of date')
    .input(ProjectReference)
    .output(z.array(StaleResult)),

  lineage: method(
    'view',
    'GET /projects/{projectId}/lineage',
    'Read the graph of runs and files around a file',
  )
    .input(FileReference.extend({ limit: z.int().min(1).max(MAX_LINEAGE_NODES).default(300) }))
    .output(Lineage),

  history: method('view', 'GET /projects/{projectId}/history', "List a file's versions, oldest first")
    .input(FileReference)
    .output(z.array(FileVersion)),

  restore: method(
    'operate',
    'POST /projects/{projectId}/restore',
    'Bring back a version, keeping the present one',
  )
    .input(
      FileReference.extend({
        version: z.union([z.int(), z.string().max(64)]).describe('Its number, or its hash'),
      }),
    )
    .output(FileVersion),

  verify: method('view', 'GET /projects/{projectId}/verify', "Check the ledger's chains and the stored bytes")
    .input(ProjectReference)
    .output(Verification),

  diskUse: method('view', 'GET /projects/{projectId}/storage', 'Measure the space that the records take')
    .input(ProjectReference)
    .output(DiskUse),

  prune: method('operate', 'POST /projects/{projectId}/prune', 'Remove the bytes of old versions')
    .input(
      ProjectReference.extend({
        olderThanDays: z.int().min(0).max(MAX_PRUNE_DAYS).default(DEFAULT_PRUNE_DAYS),
        dryRun: z.boolean().default(false),
      }),
    )
    .output(Pruned),

  policy: method('view', 'GET /projects/{projectId}/storage/policy', 'Read which files are never copied')
    .input(ProjectReference)
    .output(StoragePolicy),

  updatePolicy: method(
    'administer',
    'PATCH /projects/{projectId}/storage/policy',
    'Change which files are never copied',
  )
    .input(StoragePolicy.partial().extend(ProjectReference.shape))
    .output(StoragePolicy),
};
