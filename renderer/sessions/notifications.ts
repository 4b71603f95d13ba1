import { useQuery } from '@tanstack/react-query';
import { t } from 'i18next';
import { useEffect, useRef } from 'react';
import { bridge } from '../host/native.ts';
import { queries } from '../host/queries.ts';
import type { Activity } from '../ui/Status.tsx';
import { activityOf } from './sessions.ts';

/** Tells a person who is in another window that a session needs them or has finished, open in a pane or not. */
export function useNotifications(): void {
  const sessions = useQuery(queries.sessions.list.queryOptions({ input: {}, enabled: bridge !== undefined }))
    .data?.sessions;
  const known = useRef(new Map<string, Activity | undefined>());

  useEffect(() => {
    for (const session of sessions ?? []) {
      const before = known.current.get(session.id);
      const now = activityOf(session);
      const isNews = known.current.has(session.id) && now !== before;
      known.current.set(session.id, now);
      if (!isNews || now === 'working' || document.hasFocus()) continue;
      void bridge?.notify({
        title: session.title || t('chat.untitled'),
        body: t(`activity.${now ?? 'finished'}`),
      });
    }
  }, [sessions]);
}
