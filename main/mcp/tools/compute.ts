import { z } from 'zod';
import { Id, newId } from '../../../shared/domain/common.ts';
import {
  Grid,
  isUnderWay,
  type Job,
  type JobPlan,
  JobRequest,
  planOfRetry,
  restrictedIn,
} from '../../../shared/domain/job.ts';
import { Problem } from '../../../shared/problems/problem.ts';
import type { StoredJob } from '../../compute/job-store.ts';
import { describeCause, describeProgress } from '../../compute/job-text.ts';
import { readMachines } from '../../compute/machine-store.ts';
import type { Consent } from '../../compute/paperwork.ts';
import { describeJobPlan, describeRestricted } from '../../compute/plan-text.ts';
import { senderOf } from '../../peers/messages.ts';
import { readSettings } from '../../settings/settings-store.ts';
import { bounded, type Caller, defineTool, type ToolContext } from '../tool.ts';

const LOG_LENGTH = 8000;
const MAX_WAIT_SECONDS = 1800;
const RUNS_SHOWN = 10;

const jobs = (): Promise<typeof import('../../compute/jobs.ts')> => import('../../compute/jobs.ts');

export const machineList = defineTool({
  name: 'machine_list',
  description:
    'The SSH machines, Slurm clusters and Modal apps that the user has added, with their hardware and partitions.',
  input: z.object({}),
  readOnly: true,
  run({ stateDir, compute }) {
    const machines = readMachines(stateDir).map((machine) => {
      const { name, backend, defaults, probe, problem } = compute.standingOf(machine);
      return { name, backend, defaults, ...probe, problem: problem?.message };
    });
    const hint = machines.length === 0 ? 'Only the user can add one, in Machines and jobs.' : undefined;
    return Promise.resolve({ machines: bounded(machines), hint });
  },
});

export const jobSubmit = defineTool({
  name: 'job_submit',
  description:
    'Runs a command, or a sweep of it, on one of those machines, in a new folder that holds only the files that are sent. ' +
    'What it writes comes back as a recorded run. The user approves the plan first. Use it in place of ssh or sbatch.',
  input: JobRequest.extend({
    grid: z
      .record(Grid.keyType, z.array(z.union([z.string().min(1), z.number()])).min(1))
      .default({})
      .describe(JobRequest.shape.grid.description ?? ''),
  }),
  readOnly: false,
  async run(context, request) {
    const { projectId, compute, findCaller } = context;
    const [caller, { draft, submit }] = await Promise.all([findCaller(), jobs()]);
    const grid = Object.fromEntries(
      Object.entries(request.grid).map(([name, values]) => [name, values.map(String)]),
    );
    const drafted = await draft(context, { ...request, grid: Grid.parse(grid), projectId });
    const terms = await approved(context, caller, drafted.plan);
    const job = await submit(context, drafted, { ...terms, projectId, origin: 'agent', actor: caller.actor });
    const next = terms.listener
      ? 'End your turn, and you will be told when it ends.'
      : 'Wait for it with job_status.';
    return {
      job: job.id,
      state: compute.summaryOf(job).state,
      sent: bounded(job.plan.files.map(({ path }) => path)),
      next,
    };
  },
});

export const jobStatus = defineTool({
  name: 'job_status',
  description:
    "A job's arms, with their states, reasons, metrics and files. Without an id, the project's jobs.",
  input: z.object({
    job: Id.optional(),
    waitSeconds: z.int().min(0).max(MAX_WAIT_SECONDS).default(0).describe('Wait this long for its end'),
  }),
  readOnly: true,
  async run(context, { job: jobId, waitSeconds }) {
    const { projectId, compute } = context;
    if (!jobId) {
      const summaries = compute.summariesIn(projectId);
      return {
        jobs: bounded(
          summaries.map((job) => ({
            job: job.id,
            machine: job.machine,
            command: job.command,
            state: describeProgress(job),
          })),
        ),
      };
    }
    const job = compute.jobs.get(projectId, jobId);
    if (waitSeconds > 0) await waitFor(context, job, waitSeconds);
    return reportOn(compute.viewOf(job));
  },
});

export const jobLog = defineTool({
  name: 'job_log',
  description: "The end of a job's output so far.",
  input: z.object({ job: Id, arm: z.int().min(0).default(0) }),
  readOnly: true,
  async run(context, { job: jobId, arm }) {
    const { text, next } = await (
      await jobs()
    ).readLog(context, { projectId: context.projectId, jobId, arm, from: 0 });
    return { log: text.slice(-LOG_LENGTH), totalBytes: next };
  },
});

export const jobCancel = defineTool({
  name: 'job_cancel',
  description: 'Stops a job. The user is asked, unless this conversation submitted it.',
  input: z.object({ job: Id }),
  readOnly: false,
  async run(context, { job: jobId }) {
    const { projectId, compute, findCaller } = context;
    const [caller, { actor, plan }] = [await findCaller(), compute.jobs.get(projectId, jobId)];
    const isOwn = actor !== null && actor.session === caller.actor?.session;
    if (!isOwn && !(await caller.allows(`Cancel the job ${jobId} on ${plan.machine}: ${plan.command}`))) {
      throw new Problem('toolDenied');
    }
    return reportOn(await (await jobs()).cancel(context, { projectId, jobId }));
  },
});

export const jobRetry = defineTool({
  name: 'job_retry',
  description:
    'Runs again the arms that did not complete, on the same files. After changing a file, submit anew. The user is asked first.',
  input: z.object({ job: Id }),
  readOnly: false,
  async run(context, { job: jobId }) {
    const { projectId, compute, findCaller } = context;
    const [caller, { checkRetry, retry }] = await Promise.all([findCaller(), jobs()]);
    const job = compute.jobs.get(projectId, jobId);
    checkRetry(job);
    return reportOn(
      await retry(context, { projectId, jobId }, await approved(context, caller, planOfRetry(job))),
    );
  },
});

/** It is a question and no request, so that no rule or setting can answer for the person. */
export async function clearRestricted(caller: Caller, plan: JobPlan): Promise<void> {
  if (restrictedIn(plan).length === 0) return;
  const answers = await caller.question({ id: newId('que'), message: describeRestricted(plan), fields: [] });
  if (!answers) throw new Problem('toolDenied');
}

async function approved(
  { stateDir }: ToolContext,
  caller: Caller,
  plan: JobPlan,
): Promise<{ consent: Consent; mayAsk: boolean; listener: StoredJob['listener'] }> {
  const isStanding = caller.turn && readSettings(stateDir).approval === 'full';
  if (!(await caller.allows(describeJobPlan(plan)))) throw new Problem('toolDenied');
  await clearRestricted(caller, plan);
  const how = isStanding ? 'Given beforehand, by allowing every request' : "Given at an agent's request";
  const consent = (await jobs()).consentOf(how, restrictedIn(plan));
  // An investigation's turns are begun by its loop alone.
  if (!caller.turn || caller.turn.limits.restraints) return { consent, mayAsk: false, listener: undefined };
  const { unattended, network } = caller.turn.request;
  return { consent, mayAsk: true, listener: { from: senderOf(caller), unattended, network } };
}

async function waitFor(context: ToolContext, job: StoredJob, seconds: number): Promise<void> {
  const { compute, provenance, root, findCaller } = context;
  const [caller, { waitUntil }] = await Promise.all([findCaller(), jobs()]);
  const wasUnderWay = job.arms.some(isUnderWay);
  const wait = { jobId: job.id };
  if (job.listener?.from.sessionId === caller.actor?.session) compute.awaited.add(wait);
  await waitUntil(
    context,
    () => job.closed,
    AbortSignal.any([caller.signal, AbortSignal.timeout(seconds * 1000)]),
  );
  compute.awaited.delete(wait);
  if (!wasUnderWay) return;
  const ids = job.arms.flatMap(({ run }) => run ?? []).slice(0, RUNS_SHOWN);
  for (const run of await provenance.inFolder(root, ({ index }) =>
    ids.flatMap((id) => index.run(id) ?? []),
  )) {
    caller.showRun(run);
  }
}

/** In a large sweep, the arms that went wrong come first. */
function reportOn(job: Job): object {
  const arms = job.arms
    .toSorted((a, b) => Number(a.state === 'completed') - Number(b.state === 'completed'))
    .map((arm) => ({
      arm: arm.index,
      parameters: arm.parameters,
      state: arm.state,
      cause: describeCause(arm) || undefined,
      metrics: arm.metrics,
      outputs: arm.outputs.slice(0, RUNS_SHOWN),
      notes: arm.notes.map(({ message }) => message),
    }));
  return {
    job: job.id,
    state: job.state,
    progress: describeProgress(job),
    problem: job.problem?.message,
    arms: bounded(arms),
  };
}
