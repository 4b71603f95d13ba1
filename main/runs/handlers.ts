import { api } from '../gateway/api.ts';
import { listRuns } from './run-list.ts';
import { getRun, readRunLog } from './run-queries.ts';

export const runHandlers = api.runs.router({
  list: api.runs.list.handler(({ context, input }) =>
    context.provenance.inProject(input.projectId, (records) => listRuns(records, input)),
  ),

  get: api.runs.get.handler(({ context, input }) =>
    context.provenance.inProject(input.projectId, (records) => getRun(records, input.runId)),
  ),

  log: api.runs.log.handler(({ context, input }) =>
    context.provenance.inProject(input.projectId, (records) => ({ text: readRunLog(records, input.runId) })),
  ),
});
