import { readAsFile } from '../files/project-file.ts';
import { api } from '../gateway/api.ts';
import { traceFile } from './trace.ts';
import { locateVersion } from './versions.ts';

export const provenanceHandlers = api.provenance.router({
  trace: api.provenance.trace.handler(({ context, input }) =>
    context.provenance.inProject(input.projectId, (records) => traceFile(records, input.path)),
  ),

  version: api.provenance.version.handler(({ context, input }) =>
    context.provenance.inProject(input.projectId, async (records) =>
      readAsFile(await locateVersion(records, input.path, input.sha256), input.path, input.maxBytes),
    ),
  ),
});
