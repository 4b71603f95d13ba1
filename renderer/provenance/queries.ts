import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import type { StaleResult, Trace } from '../../shared/domain/trace.ts';
import type { FileTarget } from '../files/file-target.ts';
import { queries } from '../host/queries.ts';

export function useTrace({ projectId, path }: FileTarget): UseQueryResult<Trace> {
  return useQuery(queries.provenance.trace.queryOptions({ input: { projectId, path } }));
}

export function useStale(projectId: string): UseQueryResult<StaleResult[]> {
  return useQuery(queries.provenance.stale.queryOptions({ input: { projectId } }));
}
