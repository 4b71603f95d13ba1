import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import type { Browsing } from '../../shared/domain/browser.ts';
import { queries } from '../host/queries.ts';
import { useRights } from '../host/rights.ts';
import { openPane } from '../layout/commands.ts';

export interface BrowserState {
  projectId: string;
  /** A session, or the project. */
  owner: string;
}

export function openBrowser(projectId: string, owner = projectId): void {
  openPane({ kind: 'viewer', state: { view: 'browser', projectId, owner } }, 'right');
}

export function useBrowsings(): UseQueryResult<Browsing[]> {
  return useQuery(queries.browser.list.queryOptions({ enabled: useRights().canOperate }));
}
