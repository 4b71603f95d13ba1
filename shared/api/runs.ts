import { z } from 'zod';
import { Id } from '../domain/common.ts';
import { Run } from '../domain/run.ts';
import { method } from './method.ts';

const RunReference = z.object({ projectId: Id, runId: Id });

export const runs = {
  get: method('view', 'GET /projects/{projectId}/runs/{runId}', 'Read a run').input(RunReference).output(Run),

  log: method(
    'view',
    'GET /projects/{projectId}/runs/{runId}/log',
    "Read the head and tail of a run's output",
  )
    .input(RunReference)
    .output(z.object({ text: z.string() })),
};
