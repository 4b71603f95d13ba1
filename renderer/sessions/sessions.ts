import { useMutation, type UseMutationResult, useQuery, type UseQueryResult } from '@tanstack/react-query';
import type { Session } from '../../shared/domain/session.ts';
import { api } from '../host/connection.ts';
import { queries, queryClient } from '../host/queries.ts';
import { openChat } from '../panes/open.ts';
import { useActiveProject } from '../projects/projects.ts';
import type { Activity } from '../ui/Status.tsx';

export function useSession(sessionId: string): UseQueryResult<Session> {
  return useQuery(queries.sessions.get.queryOptions({ input: { sessionId } }));
}

export function rememberSession(session: Session): void {
  queryClient.setQueryData(queries.sessions.get.queryKey({ input: { sessionId: session.id } }), session);
}

export function activityOf(session: Session): Activity | undefined {
  if (session.pendingApprovals > 0) return 'waiting';
  if (session.state === 'working') return 'working';
  return session.lastError ? 'failed' : undefined;
}

/** Starts a chat in the given project, else in the active one, else in a dated folder. */
export function useNewChat(projectId?: string): UseMutationResult<Session, Error, void> {
  const project = useActiveProject();
  return useMutation({
    mutationFn: () => api.sessions.create({ projectId: projectId ?? project?.id }),
    onSuccess: (session) => {
      rememberSession(session);
      openChat(session.id);
    },
  });
}
