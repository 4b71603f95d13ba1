import { t } from 'i18next';
import { Server } from 'lucide-react';
import { lazy } from 'react';
import { definePane, type PaneTab } from '../panes/pane-kind.ts';
import { activityOfJobs, type ComputeState, useJobs } from './compute.ts';

function useTab({ projectId }: ComputeState): PaneTab {
  return { title: t('compute.title'), icon: Server, activity: activityOfJobs(useJobs(projectId).data) };
}

export const computePane = definePane<ComputeState>({
  accepts: ({ kind, state }) =>
    kind === 'viewer' && state.view === 'compute' && typeof state.projectId === 'string',
  useTab,
  Body: lazy(() => import('./ComputePane.tsx')),
});
