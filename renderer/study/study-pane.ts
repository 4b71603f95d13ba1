import { t } from 'i18next';
import { ClipboardCheck } from 'lucide-react';
import { lazy } from 'react';
import { definePane } from '../panes/pane-kind.ts';

export const studyPane = definePane<{ projectId: string }>({
  accepts: ({ kind, state }) =>
    kind === 'viewer' && state.view === 'study' && typeof state.projectId === 'string',
  useTab: () => ({ title: t('study.title'), icon: ClipboardCheck }),
  Body: lazy(() => import('./StudyPane.tsx')),
});
