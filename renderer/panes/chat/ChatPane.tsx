import { useMutation } from '@tanstack/react-query';
import { MessageSquare } from 'lucide-react';
import { type ReactNode, useCallback, useMemo } from 'react';
import { useTranslation } from 'react-i18next';
import { newId } from '../../../shared/domain/common.ts';
import type { Session } from '../../../shared/domain/session.ts';
import { pendingRequestsOf, type Turn } from '../../../shared/domain/transcript.ts';
import { api } from '../../host/connection.ts';
import { useLayout } from '../../layout/store.ts';
import { useSession } from '../../sessions/sessions.ts';
import { Centered, EmptyState, Hint } from '../../ui/Arrange.tsx';
import { ErrorNote } from '../../ui/Note.tsx';
import { Waiting } from '../../ui/Waiting.tsx';
import type { PaneProps } from '../pane-kind.ts';
import { ApprovalCard } from './ApprovalCard.tsx';
import { ChatContext } from './chat-context.ts';
import styles from './Chat.module.css';
import { Composer } from './Composer.tsx';
import { restoreToDraft } from './drafts.ts';
import { rowsOf } from './rows.ts';
import { Timeline } from './Timeline.tsx';
import { useTranscript } from './use-transcript.ts';

export default function ChatPane({ paneId, state }: PaneProps<{ sessionId: string }>): ReactNode {
  const { data, error, refetch } = useSession(state.sessionId);
  if (data) return <Chat paneId={paneId} session={data} />;
  return error ? (
    <Centered>
      <ErrorNote error={error} onRetry={refetch} />
    </Centered>
  ) : (
    <Waiting fill />
  );
}

/** Stands in for a message until the host echoes it. */
function unsentTurn(text: string): Turn {
  return {
    id: newId('trn'),
    text,
    model: null,
    startedAt: new Date().toISOString(),
    endedAt: null,
    outcome: null,
    problem: null,
    items: [],
    runs: [],
  };
}

function Chat({ paneId, session }: { paneId: string; session: Session }): ReactNode {
  const { t } = useTranslation();
  const { id: sessionId, projectId } = session;
  const context = useMemo(() => ({ sessionId, projectId }), [sessionId, projectId]);
  const summons = useLayout((state) => (state.summons?.paneId === paneId ? state.summons : null));
  const { transcript, error, retry } = useTranscript(sessionId, projectId, paneId);
  const {
    mutate,
    variables: sent,
    error: refusal,
    reset: dismissRefusal,
  } = useMutation({
    mutationFn: ({ id, text }: Turn) => api.sessions.send({ sessionId, turnId: id, text }),
    onError: (_error, { text }) => restoreToDraft(sessionId, text),
  });
  const send = useCallback((text: string) => mutate(unsentTurn(text)), [mutate]);

  const known = transcript?.turns ?? [];
  const turns = sent && !refusal && !known.some(({ id }) => id === sent.id) ? [...known, sent] : known;
  const running = turns.filter(({ outcome }) => outcome === null);
  const requests = running.flatMap(pendingRequestsOf);

  return (
    <ChatContext value={context}>
      {turns.length > 0 && (
        <Timeline
          paneId={paneId}
          rows={turns.flatMap(rowsOf)}
          summons={summons}
          sentId={sent?.id}
          onRetry={send}
        />
      )}
      {turns.length === 0 && !transcript && (error ? <Centered /> : <Waiting fill />)}
      {turns.length === 0 && transcript && (
        <EmptyState icon={MessageSquare} title={t('chat.empty')}>
          <Hint>{t('chat.emptyHint', { agent: session.agentName, folder: session.directory })}</Hint>
        </EmptyState>
      )}
      <div className={styles.dock}>
        <ErrorNote error={error} onRetry={retry} />
        {requests[0] && <ApprovalCard key={requests[0].id} request={requests[0]} queued={requests.length} />}
        <Composer
          session={session}
          usage={transcript?.usage ?? null}
          working={running.length > 0}
          summons={summons}
          refusal={refusal}
          onDismissRefusal={dismissRefusal}
          onSend={send}
        />
      </div>
    </ChatContext>
  );
}
