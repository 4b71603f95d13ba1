import { useQuery } from '@tanstack/react-query';
import { t } from 'i18next';
import { Archive, ClipboardCheck, History, ListChecks, RefreshCw, Repeat2, Workflow } from 'lucide-react';
import { lazy } from 'react';
import { type FileTarget, nameOf } from '../../files/file-target.ts';
import { queries, useProject } from '../../host/queries.ts';
import { activityOfReplay, useLatestReplay } from '../../replays/replays.ts';
import { definePane, type PaneKind } from '../pane-kind.ts';

interface InProject {
  projectId: string;
}

function isView(view: string, ...fields: string[]): PaneKind['accepts'] {
  return ({ kind, state }) =>
    kind === 'viewer' &&
    state.view === view &&
    ['projectId', ...fields].every((field) => typeof state[field] === 'string');
}

function useProjectTitle(key: 'runs.tab' | 'records.tab', projectId: string): string | undefined {
  const project = useProject(projectId);
  return project && t(key, { project: project.name });
}

/** The host announces changes only in projects that a client has listed, which a closed sidebar does not. */
function defineProjectPane<State extends InProject>(kind: PaneKind<State>): PaneKind {
  return definePane<State>({
    ...kind,
    useTab: function useWatchingTab(state) {
      useQuery(queries.files.list.queryOptions({ input: { projectId: state.projectId, path: '' } }));
      return kind.useTab(state);
    },
  });
}

export const provenancePanes = [
  defineProjectPane<FileTarget>({
    accepts: isView('lineage', 'path'),
    useTab: ({ path }) => ({ title: t('lineage.tab', { name: nameOf(path) }), icon: Workflow }),
    Body: lazy(() => import('./lineage/LineagePane.tsx')),
  }),
  defineProjectPane<FileTarget>({
    accepts: isView('history', 'path'),
    useTab: ({ path }) => ({ title: t('history.tab', { name: nameOf(path) }), icon: History }),
    Body: lazy(() => import('./history/HistoryPane.tsx')),
  }),
  defineProjectPane<FileTarget>({
    accepts: isView('review', 'path'),
    useTab: ({ path }) => ({ title: t('review.tab', { name: nameOf(path) }), icon: ClipboardCheck }),
    Body: lazy(() => import('./review/ReviewPane.tsx')),
  }),
  defineProjectPane<FileTarget>({
    accepts: isView('reproduce', 'path'),
    useTab: ({ projectId, path }) => ({
      title: t('reproduction.tab', { name: nameOf(path) }),
      icon: Repeat2,
      activity: activityOfReplay(useLatestReplay(projectId, 'reproduce', path).data),
    }),
    Body: lazy(() => import('./replay/ReproductionPane.tsx')),
  }),
  defineProjectPane<InProject>({
    accepts: isView('rebuild'),
    useTab: ({ projectId }) => ({
      title: t('replay.action.rebuild'),
      icon: RefreshCw,
      activity: activityOfReplay(useLatestReplay(projectId, 'rebuild').data),
    }),
    Body: lazy(() => import('./replay/RebuildPane.tsx')),
  }),
  defineProjectPane<InProject>({
    accepts: isView('runs'),
    useTab: ({ projectId }) => ({ title: useProjectTitle('runs.tab', projectId), icon: ListChecks }),
    Body: lazy(() => import('./runs/RunsPane.tsx')),
  }),
  defineProjectPane<InProject>({
    accepts: isView('records'),
    useTab: ({ projectId }) => ({ title: useProjectTitle('records.tab', projectId), icon: Archive }),
    Body: lazy(() => import('./records/RecordsPane.tsx')),
  }),
];
