import type { Repeated, Repetition } from '../../shared/api/compute.ts';
import { isUnderWay } from '../../shared/domain/job.ts';
import type { Actor } from '../../shared/domain/run.ts';
import { Problem } from '../../shared/problems/problem.ts';
import type { Services } from '../host/services.ts';
import { cancel, consentOf, submit, waitUntil } from './jobs.ts';
import { draftRebuild, draftReproduction, isRemote } from './repeat-plan.ts';

/** Does one step of a rebuild or a reproduction, whose plan a person has agreed to, and waits for its end. */
export async function repeatOnMachine(
  services: Services,
  { projectId, jobId, run: id, restricted, scratch }: Repetition,
  { signal, ...asker }: { mayAsk: boolean; actor: Actor | null; signal?: AbortSignal },
): Promise<Repeated> {
  const { compute, provenance } = services;
  const draft = await provenance.inProject(projectId, (records) => {
    const run = records.index.run(id);
    if (!run || !isRemote(run)) throw new Problem('runUnknown', { id });
    return scratch ? draftReproduction(records, run, scratch.sources) : draftRebuild(records, run);
  });
  const consent = consentOf(`Given for a ${scratch ? 'reproduction' : 'rebuild'} of ${id}`, restricted);
  signal?.throwIfAborted();
  const job = await submit(services, draft, {
    ...asker,
    projectId,
    jobId,
    consent,
    scratch,
    origin: 'rebuild',
  });
  await waitUntil(services, () => !job.arms.some(isUnderWay), signal);
  if (signal?.aborted) await cancel(services, { projectId, jobId });
  const [arm] = job.arms;
  return {
    job: compute.viewOf(job),
    log: arm ? compute.jobs.log(job, arm) : '',
    environment: arm?.environment,
  };
}
