import { t } from 'i18next';
import { Telescope } from 'lucide-react';
import { lazy } from 'react';
import { definePane, type PaneTab } from '../panes/pane-kind.ts';
import { type InvestigationsState, mostUrgent, useInvestigations } from './investigations.ts';

function useTab({ projectId }: InvestigationsState): PaneTab {
  const { activity } = mostUrgent(useInvestigations(projectId).data);
  return { title: t('investigations.title'), icon: Telescope, activity };
}

export const investigationsPane = definePane<InvestigationsState>({
  accepts: ({ kind, state }) =>
    kind === 'viewer' && state.view === 'investigations' && typeof state.projectId === 'string',
  useTab,
  Body: lazy(() => import('./InvestigationsPane.tsx')),
});
