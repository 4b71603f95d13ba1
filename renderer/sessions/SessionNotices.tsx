import { useQuery } from '@tanstack/react-query';
import { t } from 'i18next';
import { X } from 'lucide-react';
import { type ReactNode, useEffect, useEffectEvent, useMemo, useRef } from 'react';
import { useTranslation } from 'react-i18next';
import { create } from 'zustand';
import { useShallow } from 'zustand/react/shallow';
import type { Session } from '../../shared/domain/session.ts';
import { bridge } from '../host/native.ts';
import { queries } from '../host/queries.ts';
import { useRights } from '../host/rights.ts';
import { goToPane } from '../layout/commands.ts';
import { activeScreenOf, useLayout, usePanesInSight } from '../layout/store.ts';
import { openChat } from '../panes/open.ts';
import { IconButton } from '../ui/Button.tsx';
import { ActivityDot } from '../ui/Status.tsx';
import { isStillTrue, type News, newsOf, titleOf } from './notices.ts';
import styles from './SessionNotices.module.css';
import { announceNews, useAnnouncedApprovals } from './use-announcements.ts';

const NOTICES_SHOWN = 3;
const TAB_MARK = '● ';

/** By session. One stays until it has been seen or dismissed, or is no longer true. */
const useNotices = create<Record<string, News | undefined>>(() => ({}));

function useSessions(): Session[] | undefined {
  return useQuery(queries.sessions.list.queryOptions({ input: {} })).data?.sessions;
}

function useSessionsInSight(): unknown[] {
  const paneIds = usePanesInSight();
  return useLayout(
    useShallow(({ layout }) => paneIds.map((id) => activeScreenOf(layout).panes[id]?.state.sessionId)),
  );
}

/** On whichever Screen has it open. */
function show(sessionId: string): void {
  const panes = useLayout.getState().layout.screens.flatMap((screen) => Object.entries(screen.panes));
  const paneId = panes.find(([, { kind, state }]) => kind === 'chat' && state.sessionId === sessionId)?.[0];
  if (paneId) goToPane(paneId);
  else openChat(sessionId);
}

function isOwn({ speaker }: Session): boolean {
  return (speaker ?? null) === useRights.getState().account;
}

function dismiss(sessionId: string): void {
  useNotices.setState(({ [sessionId]: _news, ...others }) => others, true);
}

/** Until it is looked at. A page that came over plain HTTP may not send notifications. */
function markBrowserTab(): void {
  const { title } = document;
  if (title.startsWith(TAB_MARK)) return;
  document.title = TAB_MARK + title;
  addEventListener('focus', () => (document.title = title), { once: true });
}

/** Tells of a chat that has finished or needs a person: here if it is out of sight, and natively in another window. */
export function useSessionNews(): void {
  const sessions = useSessions();
  const inSight = useSessionsInSight();
  const known = useRef<Map<string, Session>>(null);

  useAnnouncedApprovals(useMemo(() => sessions?.filter(isOwn) ?? [], [sessions]));

  const tellOfStart = useEffectEvent((session: Session) => {
    if (inSight.includes(session.id)) announceNews(session, 'working');
  });
  const tell = useEffectEvent((session: Session, news: News) => {
    if (!isOwn(session)) return;
    announceNews(session, news);
    if (!inSight.includes(session.id)) useNotices.setState({ [session.id]: news });
    if (document.hasFocus()) return;
    if (bridge) void bridge.notify({ title: titleOf(session), body: t(`activity.${news}`) });
    else markBrowserTab();
  });
  useEffect(() => {
    if (!sessions) return;
    for (const session of sessions) {
      const before = known.current?.get(session.id);
      if (before?.state !== 'working' && session.state === 'working') tellOfStart(session);
      const news = newsOf(before, session);
      if (news) tell(session, news);
    }
    known.current = new Map(sessions.map((session) => [session.id, session]));
  }, [sessions]);
  useEffect(() => {
    for (const id of Object.keys(useNotices.getState())) if (inSight.includes(id)) dismiss(id);
  }, [inSight]);
}

export function SessionNotices(): ReactNode {
  useTranslation();
  const sessions = useSessions();
  const notices = useNotices();
  const shown = (sessions ?? []).flatMap((session) => {
    const news = notices[session.id];
    return news && isStillTrue(news, session) ? { session, news } : [];
  });
  return (
    <section className={styles.notices} aria-label={t('chat.notices')}>
      {shown.slice(0, NOTICES_SHOWN).map(({ session, news }) => (
        <div key={session.id}>
          <button
            type="button"
            title={`${titleOf(session)} · ${session.agentName}`}
            onClick={() => show(session.id)}
          >
            <ActivityDot activity={news === 'finished' ? undefined : news} />
            <strong>{titleOf(session)}</strong>
            <span>{t(`activity.${news}`)}</span>
          </button>
          <IconButton icon={X} label={t('chat.dismiss')} onClick={() => dismiss(session.id)} />
        </div>
      ))}
    </section>
  );
}
