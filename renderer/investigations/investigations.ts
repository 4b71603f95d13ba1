import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import type { InvestigationSummary } from '../../shared/domain/investigation.ts';
import { queries } from '../host/queries.ts';
import { openPane } from '../layout/commands.ts';
import type { Activity } from '../ui/Status.tsx';

export interface InvestigationsState {
  projectId: string;
  /** Without one, the pane offers a new investigation and lists the others. */
  investigationId?: string | null;
}

export interface Reference {
  projectId: string;
  investigationId: string;
}

export function showInvestigation(projectId: string, investigationId: string | null = null): void {
  openPane({ kind: 'viewer', state: { view: 'investigations', projectId } }, 'right', {
    state: { investigationId },
  });
}

export function useInvestigations(projectId: string): UseQueryResult<InvestigationSummary[]> {
  return useQuery(queries.investigations.list.queryOptions({ input: { projectId } }));
}

/** One that needs an answer, or else one that is under way. */
export function mostUrgent(investigations: InvestigationSummary[] = []): {
  id?: string;
  activity?: Activity;
} {
  const waiting = investigations.find(({ state }) => state === 'awaiting_feedback');
  if (waiting) return { id: waiting.id, activity: 'asking' };
  const working = investigations.find(({ state }) => state === 'running' || state === 'writing_report');
  return { id: working?.id, activity: working && 'working' };
}
