import { useMutation, useQuery } from '@tanstack/react-query';
import { CircleStop, GitFork } from 'lucide-react';
import { memo, type ReactNode, use, useEffect, useState } from 'react';
import { useTranslation } from 'react-i18next';
import {
  answerOf,
  pendingQuestionsOf,
  pendingRequestsOf,
  type Turn,
} from '../../../shared/domain/transcript.ts';
import { abbreviate } from '../../../shared/domain/skill.ts';
import { showFailure } from '../../commands/failure.ts';
import { queries } from '../../host/queries.ts';
import { forkChat, useNewChat } from '../../sessions/sessions.ts';
import { Button, IconButton } from '../../ui/Button.tsx';
import { classes } from '../../ui/classes.ts';
import { CopyButton } from '../../ui/CopyButton.tsx';
import { formatDuration, formatList, formatMoment } from '../../ui/format.ts';
import { ErrorNote, ProblemNote } from '../../ui/Note.tsx';
import { Spinner } from '../../ui/Waiting.tsx';
import { ChatContext } from './chat-context.ts';
import { Line } from './Line.tsx';
import { Remedy } from './Remedy.tsx';
import styles from './Rows.module.css';
import type { Outgoing } from './use-sender.ts';

const SECOND_MS = 1000;
const TIMED_AFTER_SECONDS = 3;

interface EndingProps {
  turn: Turn;
  onRetry?: (message: Outgoing) => void;
}

export function TurnEnding({ turn, onRetry }: EndingProps): ReactNode {
  const { t } = useTranslation();
  switch (turn.outcome) {
    case null:
      return (
        pendingRequestsOf(turn).length + pendingQuestionsOf(turn).length === 0 && (
          <Working since={turn.startedAt} />
        )
      );
    case 'done':
      return <Byline turn={turn} />;
    case 'failed':
      // A command's own card gives its exit code.
      if (turn.problem?.code === 'shellCommandFailed') return <Byline turn={turn} />;
      return <Failure turn={turn} onRetry={onRetry} />;
    case 'stopped':
    case 'declined':
      return <Line icon={CircleStop} verb={t(`chat.${turn.outcome}`)} />;
  }
}

const Working = memo(function Working({ since }: { since: string }) {
  const { t } = useTranslation();
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), SECOND_MS);
    return () => clearInterval(timer);
  }, []);
  const seconds = Math.floor((now - Date.parse(since)) / SECOND_MS);
  return (
    <div className={classes(styles.line, styles.quiet)}>
      <Spinner />
      <span>{t('chat.working')}</span>
      {seconds >= TIMED_AFTER_SECONDS && (
        <span className={styles.facts}>{formatDuration(seconds * SECOND_MS)}</span>
      )}
    </div>
  );
});

/** Who answered, and when. */
function Byline({ turn }: { turn: Turn }): ReactNode {
  const { t } = useTranslation();
  const { sessionId } = use(ChatContext);
  const agent = useQuery(queries.agents.list.queryOptions()).data?.find(({ id }) => id === turn.agent);
  const fork = useMutation({ mutationFn: () => forkChat(sessionId, turn.id), onError: showFailure });
  const answer = answerOf(turn);
  const skills = Object.entries(turn.skills ?? {}).map(
    ([name, revision]) => `${name} (${abbreviate(revision)})`,
  );
  const facts = [
    agent?.name ?? turn.agent,
    turn.model?.replace(`${turn.agent}/`, ''),
    formatMoment(turn.endedAt ?? turn.startedAt),
  ];
  return (
    <div className={styles.byline}>
      <span
        className={styles.target}
        title={skills.length > 0 ? t('chat.skillsGiven', { names: formatList(skills) }) : undefined}
      >
        {facts.filter(Boolean).join(' · ')}
      </span>
      {answer && <CopyButton text={answer} />}
      <IconButton
        icon={GitFork}
        label={t('chat.forkHere')}
        busy={fork.isPending}
        onClick={() => fork.mutate()}
      />
    </div>
  );
}

function Failure({ turn, onRetry }: EndingProps): ReactNode {
  const { t } = useTranslation();
  const newChat = useNewChat(use(ChatContext).projectId);
  const problem = turn.problem ?? { code: 'turnFailed', params: {}, message: t('activity.failed') };
  const { text, attachments, mode, shell } = turn;
  if (!onRetry) return <ProblemNote problem={problem} />;
  return (
    <>
      <ProblemNote problem={problem} onRetry={() => onRetry({ text, attachments, mode, shell })}>
        <Remedy problem={problem} />
        {problem.code === 'agentForgot' && (
          <Button busy={newChat.isPending} onClick={() => newChat.mutate()}>
            {t('sidebar.newChat')}
          </Button>
        )}
      </ProblemNote>
      <ErrorNote error={newChat.error} />
    </>
  );
}
