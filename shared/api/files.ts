import { z } from 'zod';
import { Id, ProjectPath } from '../domain/common.ts';
import { FileEntry, FileFacts, MAX_FILE_READ_BYTES } from '../domain/project.ts';
import { method } from './method.ts';

export const FileReference = z.object({ projectId: Id, path: ProjectPath });

export const ByteLimit = z
  .int()
  .min(1)
  .max(MAX_FILE_READ_BYTES)
  .optional()
  .describe('Read only this many bytes');

export const files = {
  list: method('view', 'GET /projects/{projectId}/files', 'List a folder of a project, folders first')
    .input(z.object({ projectId: Id, path: ProjectPath.default('') }))
    .output(z.object({ entries: z.array(FileEntry), omitted: z.int() })),

  find: method(
    'view',
    'GET /projects/{projectId}/files/names',
    'Find files by parts of their paths, best first',
  )
    .input(
      z.object({ projectId: Id, query: z.string().max(500), limit: z.int().min(1).max(1000).default(50) }),
    )
    .output(z.array(FileEntry)),

  facts: method('view', 'GET /projects/{projectId}/file', "Read a file's size and date")
    .input(FileReference)
    .output(FileFacts),

  read: method('view', 'GET /projects/{projectId}/file/content', "Read a file's bytes")
    .input(FileReference.extend({ maxBytes: ByteLimit }))
    .output(z.file()),
};
