import { type ReactNode, useEffect, useMemo, useState } from 'react';
import { useTranslation } from 'react-i18next';
import {
  answerOf,
  applyEvents,
  EMPTY_TRANSCRIPT,
  pendingQuestionsOf,
  pendingRequestsOf,
} from '../../shared/domain/transcript.ts';
import work from '../agent/Work.module.css';
import { api, whileConnected } from '../host/connection.ts';
import { Markdown } from '../markdown/Markdown.tsx';
import { ApprovalCard } from '../panes/chat/ApprovalCard.tsx';
import { ChatContext } from '../panes/chat/chat-context.ts';
import { ErrorNote, Note, ProblemNotes } from '../ui/Note.tsx';
import { Spinner } from '../ui/Waiting.tsx';
import styles from './Comparisons.module.css';

/** The turn under way: its latest words, and what it is doing or waiting for. */
export function LiveWork({ sessionId, projectId }: { sessionId: string; projectId: string }): ReactNode {
  const { t } = useTranslation();
  const [transcript, setTranscript] = useState(EMPTY_TRANSCRIPT);
  const [error, setError] = useState<unknown>();
  const context = useMemo(() => ({ sessionId, projectId }), [sessionId, projectId]);
  useEffect(
    () =>
      whileConnected(async (signal) => {
        for await (const events of await api.sessions.events({ sessionId }, { signal })) {
          setTranscript((known) => applyEvents(known, events));
        }
      }, setError),
    [sessionId],
  );

  const turn = transcript.turns.at(-1);
  if (!turn) return <ErrorNote error={error} />;
  const [requests, [question]] = [pendingRequestsOf(turn), pendingQuestionsOf(turn)];
  const last = turn.items.at(-1);
  const doing = last?.type === 'tool' ? (last.call.command ?? last.call.title) : '';
  return (
    <ChatContext value={context}>
      <ProblemNotes
        problems={turn.items.flatMap((item) => (item.type === 'notice' ? [item.problem] : [])).slice(-1)}
      />
      {answerOf(turn) && <Markdown text={answerOf(turn)} projectId={projectId} streaming />}
      {requests[0] && <ApprovalCard key={requests[0].id} request={requests[0]} queued={requests.length} />}
      {question && <Note tone="warning">{t('comparisons.question', { message: question.message })}</Note>}
      {!requests[0] && !question && (
        <p className={work.doing}>
          <Spinner />
          <span className={styles.step}>{doing || t('comparisons.state.working')}</span>
        </p>
      )}
    </ChatContext>
  );
}
