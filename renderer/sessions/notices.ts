import { t } from 'i18next';
import type { Session } from '../../shared/domain/session.ts';
import type { Activity } from '../ui/Status.tsx';
import { activityOf } from './sessions.ts';

export type News = Exclude<Activity, 'working'> | 'finished';

/** What is worth telling of a session's change. A short turn may begin and end between two looks. */
export function newsOf(before: Session | undefined, now: Session): News | undefined {
  const activity = activityOf(now);
  if (activity === 'working') return undefined;
  const needsPerson = activity === 'waiting' || activity === 'asking';
  if (!before) return needsPerson ? activity : undefined;
  return activity !== activityOf(before) || now.updatedAt !== before.updatedAt
    ? (activity ?? 'finished')
    : undefined;
}

export function isStillTrue(news: News, session: Session): boolean {
  return news === (activityOf(session) ?? 'finished');
}

export function titleOf({ title }: Session): string {
  return title || t('chat.untitled');
}
