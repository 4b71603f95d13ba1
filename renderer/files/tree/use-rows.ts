import { useQueries, useQuery, type UseQueryResult } from '@tanstack/react-query';
import { useCallback, useMemo, useState } from 'react';
import { create } from 'zustand';
import { queries } from '../../host/queries.ts';
import { useUnsavedFiles } from '../../panes/editor/buffers.ts';
import { foldersAbove, type Listing, listingsOf, toggleFolder, type TreeRow, treeRows } from './tree-rows.ts';

export type Scope =
  | { show: 'all' }
  | { show: 'unsaved' }
  | { show: 'session'; sessionId: string; title: string };

export interface Rows {
  rows: TreeRow[];
  toggle: (folder: string) => void;
  /** Opens the folders that lead to a path. */
  uncover: (path: string) => void;
}

const TOP = [''];

/** By project, and outside the tree, so that they stay open while the sidebar is closed or shows another. */
const useOpenFolders = create<Record<string, string[]>>(() => ({}));

function changeOpen(projectId: string, change: (open: string[]) => string[]): void {
  useOpenFolders.setState((projects) => ({ [projectId]: change(projects[projectId] ?? TOP) }));
}

function listingsIn(results: UseQueryResult<Listing['data']>[]): Listing[] {
  return results.map(({ data, error }) => ({ data, error }));
}

/** The whole project starts closed, and is listed a folder at a time. A choice of files starts open. */
export function useRows(projectId: string, scope: Scope): Rows {
  const open = useOpenFolders((projects) => projects[projectId] ?? TOP);
  const [closed, setClosed] = useState<string[]>([]);
  const listings = useQueries({
    queries: open.map((path) => queries.files.list.queryOptions({ input: { projectId, path } })),
    combine: listingsIn,
  });
  const sessionId = scope.show === 'session' ? scope.sessionId : '';
  const made = useQuery(
    queries.files.ofSession.queryOptions({ input: { projectId, sessionId }, enabled: sessionId !== '' }),
  );
  const unsaved = useUnsavedFiles(projectId);
  const isAll = scope.show === 'all';
  const chosen = scope.show === 'unsaved' ? unsaved : made.data;

  const rows = useMemo(() => {
    if (isAll) return treeRows(new Map(open.map((path, index) => [path, listings[index] ?? {}])));
    return treeRows(chosen ? listingsOf(chosen, closed) : new Map([['', { error: made.error }]]));
  }, [isAll, open, listings, chosen, closed, made.error]);
  const uncover = useCallback(
    (path: string) => changeOpen(projectId, (before) => [...new Set([...before, ...foldersAbove(path)])]),
    [projectId],
  );
  function toggle(folder: string): void {
    if (isAll) changeOpen(projectId, (before) => toggleFolder(before, folder));
    else setClosed(toggleFolder(closed, folder));
  }
  return { rows, toggle, uncover };
}
