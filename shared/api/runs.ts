import { z } from 'zod';
import { Id } from '../domain/common.ts';
import { RunPage, RunQuery } from '../domain/run-list.ts';
import { Run } from '../domain/run.ts';
import { method } from './method.ts';

const RunReference = z.object({ projectId: Id, runId: Id });

export const runs = {
  list: method('view', 'GET /projects/{projectId}/runs', 'List a page of runs, newest first')
    .input(RunQuery.extend({ projectId: Id }))
    .output(RunPage),

  get: method('view', 'GET /projects/{projectId}/runs/{runId}', 'Read a run').input(RunReference).output(Run),

  log: method(
    'view',
    'GET /projects/{projectId}/runs/{runId}/log',
    "Read the head and tail of a run's output",
  )
    .input(RunReference)
    .output(z.object({ text: z.string() })),
};
