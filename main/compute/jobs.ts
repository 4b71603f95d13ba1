// What a person or an agent does with jobs.
import { userInfo } from 'node:os';
import { newId } from '../../shared/domain/common.ts';
import {
  isRetryable,
  isUnderWay,
  type Job,
  type JobLog,
  type JobPlan,
  type JobRequest,
  restrictedIn,
} from '../../shared/domain/job.ts';
import { Problem } from '../../shared/problems/problem.ts';
import type { Services } from '../host/services.ts';
import { mapConcurrently } from '../runs/concurrently.ts';
import { gitRevision } from '../runs/git-revision.ts';
import { KeepBudget } from '../runs/keep-budget.ts';
import { maskFor } from '../runs/masking.ts';
import type { PlannedArm } from './grid.ts';
import { batchName, type StoredArm, type StoredJob } from './job-store.ts';
import { type Consent, enterApproval, enterPlan } from './paperwork.ts';
import { type Draft, draftJob } from './plan.ts';

const LOG_BYTES = 64 * 1024;

export interface Reference {
  projectId: string;
  jobId: string;
}

export interface Submission extends Pick<
  StoredJob,
  'projectId' | 'origin' | 'actor' | 'listener' | 'scratch'
> {
  jobId?: string | undefined;
  consent: Consent;
  mayAsk: boolean;
}

export function consentOf(how: string, restricted: string[], by = userInfo().username): Consent {
  return { by, how, restricted };
}

export function draft(
  { provenance }: Services,
  { projectId, ...request }: JobRequest & { projectId: string },
): Promise<Draft> {
  return provenance.inProject(projectId, (records) => draftJob(records, request));
}

/** Returns once the job is on disk. From there on, the machine's follower sees it through. */
export async function submit(
  services: Services,
  { plan, arms, declared }: Draft,
  submission: Submission,
): Promise<StoredJob> {
  const { compute, provenance } = services;
  const { jobId: id = newId('job'), consent, mayAsk, ...rest } = submission;
  refuseRestricted(plan, consent);
  const follower = await compute.followerOf(plan.machine);
  await follower.connect(mayAsk);
  const job = await provenance.inProject(rest.projectId, async (records) => {
    // The job then gets the bytes that were approved, however the files are edited meanwhile.
    const budget = new KeepBudget(records);
    if (!rest.scratch) await mapConcurrently(plan.files, ({ path }) => budget.keep(path));
    const repeated = compute.jobs.find(rest.projectId, id);
    if (repeated) return repeated;
    const submittedAt = new Date().toISOString();
    const planRecord = enterPlan(records, id, plan, rest.actor);
    enterApproval(records, { planRecord, plan, attempt: 1 }, consent);
    const made: StoredJob = {
      ...rest,
      ...attemptNumbered(1),
      id,
      submittedAt,
      git: gitRevision(records.root),
      plan,
      planRecord,
      declared,
      sentBytes: 0,
      arms: arms.map((arm) => unsent(arm, 1)),
    };
    compute.jobs.save(made);
    return made;
  });
  follower.wake();
  return job;
}

export function checkRetry(job: StoredJob): StoredArm[] {
  const arms = job.arms.filter(isRetryable);
  if (job.arms.some(isUnderWay) || job.scratch || arms.length === 0) {
    throw new Problem('jobNothingToRetry', { id: job.id });
  }
  return arms;
}

export async function retry(
  services: Services,
  { projectId, jobId }: Reference,
  { consent, mayAsk, listener }: Pick<Submission, 'consent' | 'mayAsk' | 'listener'>,
): Promise<Job> {
  const { compute, provenance } = services;
  const job = compute.jobs.get(projectId, jobId);
  checkRetry(job);
  refuseRestricted(job.plan, consent);
  const follower = await compute.followerOf(job.plan.machine);
  await follower.connect(mayAsk);
  await waitUntil(services, () => job.closed || job.arms.some(isUnderWay));
  await provenance.inProject(projectId, (records) => {
    const attempt = job.attempt + 1;
    const again = new Set(checkRetry(job));
    const arms = job.arms.map((arm) => (again.has(arm) ? unsent(arm, attempt) : arm));
    enterApproval(records, { ...job, attempt }, consent);
    compute.jobs.save(
      Object.assign(job, attemptNumbered(attempt), { arms, listener: listener ?? job.listener }),
    );
  });
  follower.wake();
  return compute.viewOf(job);
}

/** It holds even if the machine is out of reach now. */
export async function cancel({ compute }: Services, { projectId, jobId }: Reference): Promise<Job> {
  const job = compute.jobs.get(projectId, jobId);
  if (job.arms.some(isUnderWay)) {
    compute.jobs.save(Object.assign(job, { cancelling: true }));
    (await compute.followerOf(job.plan.machine)).interrupt(job);
  }
  return compute.viewOf(job);
}

export async function readLog(
  { compute, environment }: Services,
  { projectId, jobId, arm: index, from }: Reference & { arm: number; from: number },
  signal = new AbortController().signal,
): Promise<JobLog> {
  const job = compute.jobs.get(projectId, jobId);
  const arm = job.arms[index];
  if (!arm) throw new Problem('armUnknown', { arm: index, last: job.arms.length - 1 });
  if (!isUnderWay(arm)) {
    const [text, next] = [compute.jobs.log(job, arm), arm.logBytes ?? 0];
    const bytes = Buffer.from(text);
    const unread = bytes.subarray(from === 0 ? 0 : Math.max(0, bytes.length - (next - from)));
    return { text: unread.toString(), next };
  }
  if (arm.state === 'sending') return { text: '', next: from };
  const { backend } = await compute.followerOf(job.plan.machine);
  const reply = await backend.shell.bytes(
    `log=jobs/${batchName(job)}/${index}/log
    [ -e $log ] || { echo ${from}; exit; }
    start=$(($(wc -c <$log) - ${LOG_BYTES}))
    [ $start -gt ${from} ] || start=${from}
    echo $start
    tail -c +$((start + 1)) $log | head -c ${LOG_BYTES}`,
    signal,
  );
  const heading = reply.indexOf('\n') + 1;
  // Whole lines, so that a cut splits neither a character nor a credential. A progress bar ends its own with a return.
  const end = Math.max(reply.lastIndexOf('\n'), reply.lastIndexOf('\r')) + 1;
  const text = maskFor(await environment)(reply.subarray(heading, end).toString());
  return { text, next: Number(reply.subarray(0, heading)) + end - heading };
}

/** Returns early if the signal aborts. */
export async function waitUntil(
  { changes }: Services,
  isMet: () => boolean,
  signal?: AbortSignal,
): Promise<void> {
  for await (const _change of changes.follow(signal)) if (isMet()) return;
}

function refuseRestricted(plan: JobPlan, consent: Consent): void {
  const allowed = new Set(consent.restricted);
  const paths = restrictedIn(plan).filter((file) => !allowed.has(file));
  if (paths.length > 0) throw new Problem('jobRestricted', { paths: paths.slice(0, 10).join(', ') });
}

/** Call it once the approval is entered: no run is dated before `attemptedAt`, and so none before its approval. */
function attemptNumbered(
  attempt: number,
): Pick<StoredJob, 'attempt' | 'attemptedAt' | 'launching' | 'cancelling' | 'closed'> {
  return {
    attempt,
    attemptedAt: new Date().toISOString(),
    launching: false,
    cancelling: false,
    closed: false,
  };
}

function unsent({ index, parameters, command }: PlannedArm, attempt: number): StoredArm {
  return { index, parameters, command, attempt, state: 'sending', outputs: [], metrics: {}, notes: [] };
}
