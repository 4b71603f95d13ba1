import { t } from 'i18next';
import { Search } from 'lucide-react';
import { lazy } from 'react';
import type { SearchTerms } from '../../../../shared/domain/search.ts';
import { useProject } from '../../../host/queries.ts';
import { definePane, type PaneTab } from '../../pane-kind.ts';

export interface SearchState {
  projectId: string;
  terms?: Partial<SearchTerms>;
}

function useTab({ projectId }: SearchState): PaneTab {
  const project = useProject(projectId);
  return { title: project && t('search.tab', { project: project.name }), icon: Search };
}

export const searchPane = definePane<SearchState>({
  accepts: ({ kind, state }) =>
    kind === 'viewer' && state.view === 'search' && typeof state.projectId === 'string',
  useTab,
  Body: lazy(() => import('./SearchPane.tsx')),
});
