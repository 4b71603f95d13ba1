import { t } from 'i18next';
import { Settings } from 'lucide-react';
import { lazy } from 'react';
import { definePane } from '../../pane-kind.ts';

export const settingsPane = definePane<{ section?: string }>({
  accepts: ({ kind, state }) => kind === 'viewer' && state.view === 'settings',
  useTab: () => ({ title: t('settings.title'), icon: Settings }),
  Body: lazy(() => import('./SettingsPane.tsx')),
});
