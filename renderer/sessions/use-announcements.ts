import { useQuery } from '@tanstack/react-query';
import { t } from 'i18next';
import { useEffect, useRef } from 'react';
import type { Session } from '../../shared/domain/session.ts';
import { queries } from '../host/queries.ts';
import { announce } from '../ui/Announcer.tsx';
import { formatProblem } from '../ui/format.ts';
import { questionOf, subjectOfRequest } from './approval-words.ts';
import { type News, titleOf } from './notices.ts';

const MAX_SUBJECT_LENGTH = 200;

/** A request for approval is told by itself, with what it asks for. */
export function announceNews(session: Session, news: News | 'working'): void {
  const { lastError } = session;
  if (news === 'waiting') return;
  const cause = news === 'failed' && lastError ? formatProblem(lastError) : '';
  announce(`${titleOf(session)}: ${t(`activity.${news}`)}. ${cause}`.trim());
}

/** Each once, whether or not its chat has a pane. */
export function useAnnouncedApprovals(sessions: Session[]): void {
  const enabled = sessions.some(({ pendingApprovals }) => pendingApprovals > 0);
  const { data: approvals } = useQuery(queries.approvals.list.queryOptions({ input: {}, enabled }));
  const told = useRef(new Set<string>());
  useEffect(() => {
    for (const approval of approvals ?? []) {
      const session = sessions.find(({ id }) => id === approval.sessionId);
      if (!session || told.current.has(approval.id)) continue;
      told.current.add(approval.id);
      const subject = subjectOfRequest(approval).slice(0, MAX_SUBJECT_LENGTH);
      announce(`${titleOf(session)}: ${t('activity.waiting')}. ${questionOf(approval)} ${subject}`);
    }
  }, [approvals, sessions]);
}
