import { createTanstackQueryUtils } from '@orpc/tanstack-query';
import { QueryClient, useQuery } from '@tanstack/react-query';
import type { Project } from '../../shared/domain/project.ts';
import { api } from './connection.ts';

export const queries = createTanstackQueryUtils(api);

/** The host announces every change, so nothing is polled or goes stale by age. */
export const queryClient = new QueryClient({
  defaultOptions: {
    queries: { staleTime: Infinity, retry: false, refetchOnWindowFocus: false },
    mutations: { networkMode: 'always' },
  },
});

export function useProject(projectId: string | null | undefined): Project | undefined {
  return useQuery(queries.projects.list.queryOptions()).data?.find(({ id }) => id === projectId);
}
