import { useQueries, useQuery, type UseQueryResult } from '@tanstack/react-query';
import { useCallback, useMemo, useState } from 'react';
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

function listingsIn(results: UseQueryResult<Listing['data']>[]): Listing[] {
  return results.map(({ data, error }) => ({ data, error }));
}

/** The whole project starts closed, and is listed a folder at a time. A choice of files starts open. */
export function useRows(projectId: string, scope: Scope): Rows {
  const [open, setOpen] = useState(['']);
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
    (path: string) => setOpen((before) => [...new Set([...before, ...foldersAbove(path)])]),
    [],
  );
  const toggle = (folder: string): void =>
    (isAll ? setOpen : setClosed)((before) => toggleFolder(before, folder));
  return { rows, toggle, uncover };
}
