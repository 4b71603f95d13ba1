import { z } from 'zod';
import { Id } from '../domain/common.ts';
import { CrateCredits, ExportChoice, Exported, ExportPreview, Imported } from '../domain/exchange.ts';
import { Project } from '../domain/project.ts';
import { method } from './method.ts';
import { API_PREFIX } from './transport.ts';

/**
 * Archives may be larger than memory, so their bytes travel by two plain, streamed routes, with the bearer token.
 * `GET DOWNLOAD_PATH/{downloadId}` answers with a ZIP that `exchange.export` wrote.
 */
export const DOWNLOAD_PATH = `${API_PREFIX}/exports`;

/** `POST` an archive as the whole body, with `ImportOptions` as the query. It answers as `exchange.import` does. */
export const UPLOAD_PATH = `${API_PREFIX}/imports/upload`;

const HostPath = z.string().min(1).max(4096);

export const ImportOptions = z.object({
  directory: HostPath.optional().describe('A new or empty folder. By default, one in the workspace'),
  allowExpansion: z.boolean().default(false).describe('Accept an archive that expands suspiciously far'),
});
export type ImportOptions = z.infer<typeof ImportOptions>;

export const ImportResult = Imported.extend({ project: Project });
export type ImportResult = z.infer<typeof ImportResult>;

const Wish = ExportChoice.extend({ projectId: Id });

export const exchange = {
  preview: method('view', 'POST /projects/{projectId}/export-previews', 'Say what an export would hold')
    .input(Wish)
    .output(ExportPreview),

  export: method('operate', 'POST /projects/{projectId}/exports', 'Write an archive or an RO-Crate')
    .input(
      Wish.extend({
        ...CrateCredits.shape,
        output: HostPath.optional().describe("On the host. By default, a new ZIP in the workspace's Exports"),
        overwrite: z.boolean().default(false).describe('Replace a file that is at `output`'),
      }),
    )
    .output(
      Exported.extend({
        downloadId: Id.nullable().describe(`For GET ${DOWNLOAD_PATH}/{downloadId}, until the host stops`),
      }),
    ),

  import: method('operate', 'POST /imports', "Import an archive, or Open Science Desktop's records")
    .input(
      ImportOptions.extend({
        path: HostPath.describe('On the host: an archive, or a folder that holds .openscience'),
      }),
    )
    .output(ImportResult),
};
