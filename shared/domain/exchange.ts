import { z } from 'zod';
import { ProblemReportSchema, ProjectPath, Sha256 } from './common.ts';

const MAX_CHOSEN_FILES = 10_000;

/** `archive` is for another Benchtop. `ro-crate` is for a reviewer, who needs none. */
export const ExportFormat = z.enum(['archive', 'ro-crate']);
export type ExportFormat = z.infer<typeof ExportFormat>;

export const ExportChoice = z.object({
  format: ExportFormat.default('archive'),
  paths: z
    .array(ProjectPath)
    .max(MAX_CHOSEN_FILES)
    .default([])
    .describe('Only the evidence behind these files or folders. None means the project, or all its results'),
  conversations: z.boolean().default(true).describe('A crate never holds them'),
  logs: z.boolean().default(true),
});
export type ExportChoice = z.infer<typeof ExportChoice>;

const Line = z.string().trim().min(1).max(500).optional();

/** What a crate says about itself. Nothing is made up in place of what is left out. */
export const CrateCredits = z.object({
  title: Line,
  description: z.string().trim().min(1).max(10_000).optional(),
  author: Line.describe('A name, which may be followed by an ORCID'),
  license: Line.describe('An SPDX identifier such as CC-BY-4.0, an address, or words'),
});
export type CrateCredits = z.infer<typeof CrateCredits>;

/** `versions` are stored copies of files, and `records` the ledger or a crate's description of it. */
export const ExportPart = z.enum(['files', 'versions', 'logs', 'conversations', 'records']);
export type ExportPart = z.infer<typeof ExportPart>;

export const WithholdingReason = z.enum([
  'secret',
  'restricted',
  /** It has the same bytes as a secret or restricted file. */
  'copy',
  /** A conversation or a log that touched a secret or restricted file, and may quote it. */
  'exposed',
  'tooLarge',
  /** A link to a folder, to nothing, or to somewhere outside the project. */
  'link',
  /** Such as `.git`, `.venv` and `node_modules`. */
  'tool',
  'earlierExport',
  /** It has a backslash, or differs from another only in letter case. */
  'name',
  'unreadable',
  /** A version whose bytes were pruned, or never stored. */
  'notKept',
  /** Conversations or logs that the caller left out. */
  'declined',
]);
export type WithholdingReason = z.infer<typeof WithholdingReason>;

export const MAX_PREVIEWED_ITEMS = 1000;

const Group = z.object({
  count: z.int(),
  bytes: z.int(),
  /** Paths, or the titles of conversations and the commands of logs. The API lists the first thousand. */
  items: z.array(z.object({ name: z.string(), part: ExportPart, size: z.int() })),
});

export const ExportPreview = z.object({
  format: ExportFormat,
  suggestedName: z.string(),
  runs: z.int(),
  /** Before compression. */
  bytes: z.int(),
  /** Empty groups are left out. */
  leaving: z.array(Group.extend({ part: ExportPart })),
  withheld: z.array(Group.extend({ reason: WithholdingReason })),
  /** What to think about before sending it. */
  cautions: z.array(ProblemReportSchema),
});
export type ExportPreview = z.infer<typeof ExportPreview>;

export const Exported = ExportPreview.extend({
  /** Absolute, on the host. */
  path: z.string(),
  /** Null for a crate written as a folder. */
  zip: z.object({ size: z.int(), sha256: Sha256 }).nullable(),
});
export type Exported = z.infer<typeof Exported>;

export const Imported = z.object({
  source: z.enum(['archive', 'open-science-desktop']),
  /** The project's folder: absolute, on the host. */
  path: z.string(),
  /** How many were added. */
  files: z.int(),
  runs: z.int(),
  versions: z.int(),
  conversations: z.int(),
  /** False when `verify` finds damage in the records as the sender had them, or none could be read. */
  intact: z.boolean(),
  /** What the sender withheld, lines that were skipped, and damage that the records came with. */
  notes: z.array(ProblemReportSchema),
});
export type Imported = z.infer<typeof Imported>;
