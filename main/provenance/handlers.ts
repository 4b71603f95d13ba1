import { readAsFile } from '../files/project-file.ts';
import { api } from '../gateway/api.ts';
import { fileHistory, restoreVersion } from './history.ts';
import { lineageOf } from './lineage.ts';
import { diskUse, prune } from './storage.ts';
import { readPolicy, updatePolicy } from './store/policy.ts';
import { staleResults, traceFile } from './trace.ts';
import { verifyRecords } from './verify.ts';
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

  stale: api.provenance.stale.handler(({ context, input }) =>
    context.provenance.inProject(input.projectId, staleResults),
  ),

  lineage: api.provenance.lineage.handler(({ context, input }) =>
    context.provenance.inProject(input.projectId, (records) => lineageOf(records, input.path, input.limit)),
  ),

  history: api.provenance.history.handler(({ context, input }) =>
    context.provenance.inProject(input.projectId, (records) => fileHistory(records, input.path)),
  ),

  restore: api.provenance.restore.handler(({ context, input }) =>
    context.provenance.inProject(input.projectId, async (records) => {
      const version = await restoreVersion(records, input.path, String(input.version));
      context.provenance.announce(records.root);
      return version;
    }),
  ),

  verify: api.provenance.verify.handler(({ context, input }) =>
    verifyRecords(context.projects.rootOf(input.projectId)),
  ),

  diskUse: api.provenance.diskUse.handler(({ context, input }) =>
    context.provenance.inProject(input.projectId, diskUse),
  ),

  prune: api.provenance.prune.handler(({ context, input }) =>
    context.provenance.inProject(input.projectId, async (records) => {
      const pruned = await prune(records, input.olderThanDays, input.dryRun);
      if (!input.dryRun) context.provenance.announce(records.root);
      return pruned;
    }),
  ),

  policy: api.provenance.policy.handler(({ context, input }) =>
    readPolicy(context.projects.rootOf(input.projectId)),
  ),

  updatePolicy: api.provenance.updatePolicy.handler(({ context, input: { projectId, ...changes } }) => {
    const policy = updatePolicy(context.projects.rootOf(projectId), changes);
    context.changes.announce('provenance', projectId);
    return policy;
  }),
});
