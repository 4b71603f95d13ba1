import type { Api } from '../../../shared/api/contract.ts';
import { isRetryable, isUnderWay, planOfRetry } from '../../../shared/domain/job.ts';
import { Problem } from '../../../shared/problems/problem.ts';
import { describeProgress } from '../../compute/job-text.ts';
import { describeJobPlan } from '../../compute/plan-text.ts';
import { refuseAgentsJob } from '../agent-shell.ts';
import { describeArms, describeResults, describeStanding } from '../compute-text.ts';
import type { PlaceFlags } from '../flags.ts';
import { connectToHost } from '../host-connection.ts';
import { requiredProject } from '../host-projects.ts';
import { approveJob } from '../job-approval.ts';
import { followJob } from '../job-following.ts';
import { printResult, table } from '../output.ts';
import { signingIn } from '../signing-in.ts';
import { shownTime } from './project-records.ts';

const COMMAND_LENGTH = 60;

async function inProject(
  flags: PlaceFlags,
  work: (api: Api, projectId: string) => Promise<void>,
): Promise<void> {
  using connection = await connectToHost(flags);
  await work(connection.api, await requiredProject(connection.api, flags, 'existing'));
}

export function list(flags: PlaceFlags): Promise<void> {
  return inProject(flags, async (api, projectId) => {
    printResult(flags, await api.jobs.list({ projectId }), (jobs) => {
      const rows = jobs.map((job) => [
        job.id,
        job.machine,
        describeProgress(job) + (job.problem ? ', last seen' : ''),
        shownTime(job.submittedAt),
        job.command.replaceAll(/\s+/g, ' ').slice(0, COMMAND_LENGTH),
      ]);
      const problems = new Set(jobs.flatMap(({ problem }) => problem?.message ?? []));
      return [
        table(rows) || 'No jobs yet. Submit one with `benchtop record --on MACHINE -- COMMAND`.',
        ...problems,
      ].join('\n');
    });
  });
}

export function show(jobId: string, flags: PlaceFlags): Promise<void> {
  return inProject(flags, async (api, projectId) => {
    printResult(flags, await api.jobs.get({ projectId, jobId }), (job) => {
      const news = [
        describeStanding(job),
        ...(job.problem ? [job.problem.message] : []),
        ...describeResults(job),
      ];
      return [news.join('\n'), describeJobPlan(job.plan), describeArms(job)].join('\n\n');
    });
  });
}

export function log(jobId: string, flags: PlaceFlags & { arm?: number }): Promise<void> {
  return inProject(flags, async (api, projectId) => {
    printResult(flags, await api.jobs.log({ projectId, jobId, arm: flags.arm }), ({ text }) =>
      text.trimEnd(),
    );
  });
}

export function wait(jobId: string, flags: PlaceFlags): Promise<void> {
  return inProject(flags, async (api, projectId) =>
    followJob(await api.jobs.get({ projectId, jobId }), flags),
  );
}

export function cancel(jobId: string, flags: PlaceFlags): Promise<void> {
  return inProject(flags, async (api, projectId) => {
    printResult(flags, await api.jobs.cancel({ projectId, jobId }), (job) =>
      isUnderWay(job) ? `Cancelling ${job.id}. What it has written is still fetched.` : describeStanding(job),
    );
  });
}

export function retry(
  jobId: string,
  flags: PlaceFlags & { detach?: boolean; yes?: boolean; sendRestricted?: string[] },
): Promise<void> {
  refuseAgentsJob(flags);
  return inProject(flags, async (api, projectId) => {
    const ended = await api.jobs.get({ projectId, jobId });
    if (isUnderWay(ended) || !ended.arms.some(isRetryable)) {
      throw new Problem('jobNothingToRetry', { id: jobId });
    }
    const restricted = await approveJob(planOfRetry(ended), flags.yes, flags.sendRestricted ?? []);
    const job = await signingIn(api, (mayAsk) => api.jobs.retry({ projectId, jobId, restricted, mayAsk }));
    if (flags.detach) printResult(flags, job, ({ id }) => id);
    else await followJob(job, flags);
  });
}
