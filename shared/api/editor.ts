import { z } from 'zod';
import { Id, ProjectPath, Sha256 } from '../domain/common.ts';
import { EditedText, FileOnDisk, TextForm } from '../domain/editing.ts';
import { FileReference } from './files.ts';
import { method } from './method.ts';

export const editor = {
  read: method('view', 'GET /projects/{projectId}/text', 'Read a file as text, or say why it has none')
    .input(FileReference)
    .output(FileOnDisk),

  save: method(
    'operate',
    'PUT /projects/{projectId}/text',
    'Save text as a new version, unless the file has changed',
  )
    .input(
      FileReference.extend({
        ...EditedText.shape,
        form: TextForm.optional().describe('For a file that does not exist. One that does keeps its own'),
      }),
    )
    .output(z.object({ sha256: Sha256 })),

  unsaved: method('view', 'GET /projects/{projectId}/unsaved/text', "Read a file's unsaved text")
    .input(FileReference)
    .output(EditedText.nullable()),

  keep: method(
    'operate',
    'PUT /projects/{projectId}/unsaved/text',
    "Keep a file's unsaved text, or drop it",
  ).input(FileReference.extend({ unsaved: EditedText.nullable() })),

  listUnsaved: method('view', 'GET /projects/{projectId}/unsaved', 'List the files that have unsaved text')
    .input(z.object({ projectId: Id }))
    .output(z.array(ProjectPath)),

  runCommand: method(
    'operate',
    'GET /projects/{projectId}/run-command',
    'Compose the line that runs and records a script',
  )
    .input(FileReference)
    .output(z.object({ command: z.string().describe("For a terminal in the project's folder") })),
};
