import { t } from 'i18next';
import { Globe } from 'lucide-react';
import { lazy } from 'react';
import { definePane, type PaneTab } from '../panes/pane-kind.ts';
import { type BrowserState, useBrowsings } from './browsing.ts';

function useTab({ owner }: BrowserState): PaneTab {
  const request = useBrowsings().data?.find((each) => each.owner === owner)?.request;
  return { title: t('browser.title'), icon: Globe, activity: request ? 'asking' : undefined };
}

export const browserPane = definePane<BrowserState>({
  accepts: ({ kind, state }) =>
    kind === 'viewer' &&
    state.view === 'browser' &&
    typeof state.projectId === 'string' &&
    typeof state.owner === 'string',
  useTab,
  Body: lazy(() => import('./BrowserPane.tsx')),
});
