import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { isUnderWay, type JobSummary } from '../../shared/domain/job.ts';
import { queries } from '../host/queries.ts';
import { openPane } from '../layout/commands.ts';
import type { Activity } from '../ui/Status.tsx';

export interface ComputeState {
  projectId: string;
  /** Without one, the pane lists the jobs and the machines. */
  jobId?: string | null;
}

export interface Reference {
  projectId: string;
  jobId: string;
}

export function showJob(projectId: string, jobId: string | null = null): void {
  openPane({ kind: 'viewer', state: { view: 'compute', projectId } }, 'right', { state: { jobId } });
}

export function useJobs(projectId: string): UseQueryResult<JobSummary[]> {
  return useQuery(queries.jobs.list.queryOptions({ input: { projectId } }));
}

export function activityOfJobs(jobs: JobSummary[] = []): Activity | undefined {
  if (jobs.some(({ problem }) => problem)) return 'asking';
  return jobs.some(isUnderWay) ? 'working' : undefined;
}
