import { z } from 'zod';
import { Id, ProjectPath, Timestamp } from './common.ts';

export const Project = z.object({
  id: Id,
  name: z.string(),
  path: z.string(),
  /** False when the folder has been moved or deleted, or its drive is gone. */
  available: z.boolean(),
  trust: z.enum(['undecided', 'trusted', 'untrusted']),
  /** The folder's own agent plugins and configuration. They load only when it is trusted. */
  agentConfiguration: z.array(ProjectPath),
});
export type Project = z.infer<typeof Project>;

export const FileEntry = z.object({
  name: z.string(),
  path: ProjectPath,
  kind: z.enum(['file', 'folder']),
});
export type FileEntry = z.infer<typeof FileEntry>;

export const FileFacts = z.object({
  path: ProjectPath,
  size: z.int(),
  modifiedAt: Timestamp,
});
export type FileFacts = z.infer<typeof FileFacts>;

export const FolderListing = z.object({
  path: z.string(),
  parent: z.string().nullable(),
  folders: z.array(z.object({ name: z.string(), path: z.string() })),
});
export type FolderListing = z.infer<typeof FolderListing>;

export const MAX_FILE_READ_BYTES = 64 * 1024 * 1024;
export const MAX_LISTED_ENTRIES = 20_000;
