import { hash } from 'node:crypto';
import { USUAL_MODE } from '../../shared/domain/agent.ts';
import type { JobState } from '../../shared/domain/job.ts';
import type { Services } from '../host/services.ts';
import type { Site } from './follower.ts';
import { batchName, type StoredArm, type StoredJob } from './job-store.ts';
import { describeEnding } from './job-text.ts';
import { enterResult } from './paperwork.ts';

/** For arms of which there is nothing to fetch. */
export async function endUnrun(
  { provenance, compute, logger }: Services,
  job: StoredJob,
  arms: StoredArm[],
  state: JobState,
  reason?: string,
): Promise<void> {
  const ending = { state, reason, endedAt: new Date().toISOString() };
  try {
    await provenance.inProject(job.projectId, (records) => {
      for (const arm of arms) enterResult(records, job, { ...arm, ...ending });
    });
  } catch (error) {
    // A job whose project is gone must still be able to end.
    logger.warn({ err: error, job: job.id }, "a job's result was not entered");
  }
  for (const arm of arms) Object.assign(arm, ending);
  compute.jobs.save(job);
}

/** Tells its agent, and removes its folder from the machine. The job is over even if neither can be done. */
export async function closeJob({ services, backend, signal }: Site, job: StoredJob): Promise<void> {
  const isWorthKeeping = job.arms.some(
    ({ attempt, leftFiles, state }) => attempt === job.attempt && (leftFiles || state === 'unknown'),
  );
  const outcomes = await Promise.allSettled([
    tellAgent(services, job),
    isWorthKeeping || !job.launching || backend.shell.text(`rm -rf jobs/${batchName(job)}`, signal),
  ]);
  signal.throwIfAborted();
  for (const outcome of outcomes) {
    if (outcome.status === 'rejected') {
      services.logger.warn({ err: outcome.reason, job: job.id }, 'a job was not closed cleanly');
    }
  }
  services.compute.jobs.save(Object.assign(job, { closed: true }));
}

/** The turn that this begins has the limits of the one that submitted the job. Its id makes a second telling harmless. */
async function tellAgent({ compute, queue }: Services, job: StoredJob): Promise<void> {
  const { listener } = job;
  if (!listener || compute.awaited.values().some(({ jobId }) => jobId === job.id)) return;
  await queue.add({
    ...listener,
    from: { ...listener.from, job: job.id },
    sessionId: listener.from.sessionId,
    turnId: `trn_${hash('sha256', batchName(job)).slice(0, 14)}`,
    text: describeEnding(compute.viewOf(job)),
    mode: USUAL_MODE,
    shell: false,
    attachments: [],
  });
}
