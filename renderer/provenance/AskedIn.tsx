import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { Actor } from '../../shared/domain/run.ts';
import { queries } from '../host/queries.ts';
import { openChat } from '../panes/open.ts';
import { LinkButton } from '../ui/Button.tsx';
import { Fact, Inline, Quiet } from '../ui/Facts.tsx';
import { ErrorNote } from '../ui/Note.tsx';
import styles from './AskedIn.module.css';

export function AskedIn({ actor: { session, turn, agent, model } }: { actor: Actor }): ReactNode {
  const { t } = useTranslation();
  const { data, error, refetch } = useQuery(
    queries.sessions.turn.queryOptions({ input: { sessionId: session, turnId: turn } }),
  );
  return (
    <Fact label={t('run.asked')}>
      <ErrorNote error={error} onRetry={refetch} />
      {data && <p className={styles.message}>{data.text}</p>}
      <Inline>
        {data && (
          <LinkButton title={data.sessionTitle} onClick={() => openChat(session, turn)}>
            {t('run.showInChat')}
          </LinkButton>
        )}
        <Quiet>{[agent, model].filter(Boolean).join(' · ')}</Quiet>
      </Inline>
    </Fact>
  );
}
