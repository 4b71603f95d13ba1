import { useMutation } from '@tanstack/react-query';
import { MessageSquareText } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Id } from '../../../../shared/domain/common.ts';
import { answerOf, pendingQuestionsOf, pendingRequestsOf } from '../../../../shared/domain/transcript.ts';
import type { FileTarget } from '../../../files/file-target.ts';
import { api } from '../../../host/connection.ts';
import { useRights } from '../../../host/rights.ts';
import { updatePaneState } from '../../../layout/store.ts';
import { Markdown } from '../../../markdown/Markdown.tsx';
import { Hint } from '../../../ui/Arrange.tsx';
import { Button, ButtonRow, LinkButton } from '../../../ui/Button.tsx';
import { Inline } from '../../../ui/Facts.tsx';
import { ErrorNote, ProblemNote } from '../../../ui/Note.tsx';
import { Badge } from '../../../ui/Status.tsx';
import { Spinner } from '../../../ui/Waiting.tsx';
import { useTranscript } from '../../chat/use-transcript.ts';
import { openChat } from '../../open.ts';
import styles from './Review.module.css';

/** `saved` is the conversation in which it was last asked for. */
export function Opinion({
  paneId,
  file,
  saved,
}: {
  paneId: string;
  file: FileTarget;
  saved: unknown;
}): ReactNode {
  const { t } = useTranslation();
  const { canOperate } = useRights();
  const sessionId = Id.safeParse(saved).data;
  const asking = useMutation({
    mutationFn: () => api.reviews.askOpinion(file),
    onSuccess: (asked) => updatePaneState(paneId, { opinion: asked.sessionId }),
  });
  if (!canOperate && !sessionId) return null;
  return (
    <section className={styles.section} aria-label={t('review.opinion.title')}>
      <header>
        <h3>{t('review.opinion.title')}</h3>
        <Badge>{t('review.opinion.label')}</Badge>
      </header>
      <Hint>{t('review.opinion.hint')}</Hint>
      {sessionId && (
        <Answer key={sessionId} paneId={paneId} projectId={file.projectId} sessionId={sessionId} />
      )}
      <ErrorNote error={asking.error} />
      {canOperate && (
        <ButtonRow>
          <Button icon={MessageSquareText} busy={asking.isPending} onClick={() => asking.mutate()}>
            {t(sessionId ? 'review.opinion.askAgain' : 'review.opinion.ask')}
          </Button>
        </ButtonRow>
      )}
    </section>
  );
}

function Answer({
  paneId,
  projectId,
  sessionId,
}: {
  paneId: string;
  projectId: string;
  sessionId: string;
}): ReactNode {
  const { t } = useTranslation();
  const { transcript, error, retry } = useTranscript(sessionId, projectId, paneId);
  const turn = transcript?.turns[0];
  if (error) return <ErrorNote error={error} onRetry={retry} />;
  const isWaiting = turn && pendingRequestsOf(turn).length + pendingQuestionsOf(turn).length > 0;
  return (
    <>
      {turn && <Markdown projectId={projectId} text={answerOf(turn)} streaming={!turn.outcome} />}
      {turn?.problem && <ProblemNote problem={turn.problem} />}
      <Inline>
        {!turn?.outcome && (isWaiting ? t('review.opinion.waiting') : <Spinner />)}
        <LinkButton onClick={() => openChat(sessionId)}>{t('review.opinion.open')}</LinkButton>
      </Inline>
    </>
  );
}
