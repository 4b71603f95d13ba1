import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { awaitsConfirmation, type InvestigationView, isOver } from '../../shared/domain/investigation.ts';
import { api } from '../host/connection.ts';
import { useRights } from '../host/rights.ts';
import { openSettings } from '../panes/open.ts';
import { Hint, Stack } from '../ui/Arrange.tsx';
import { Button, ButtonRow, LinkButton } from '../ui/Button.tsx';
import { TextArea } from '../ui/Field.tsx';
import { formatMoment } from '../ui/format.ts';
import { ErrorNote, Note, ProblemNote } from '../ui/Note.tsx';
import type { Reference } from './investigations.ts';

type Action = 'steer' | 'proceed' | 'finish' | 'cancel' | 'retry';

interface ControlsProps {
  view: InvestigationView;
  reference: Reference;
  isReadOnly: boolean;
}

/** All that a person can do to an investigation that has no report yet. */
export function Controls({ view, reference, isReadOnly }: ControlsProps): ReactNode {
  const { t } = useTranslation();
  const { isOwner } = useRights();
  const [text, setText] = useState('');
  const act = useMutation({
    async mutationFn(action: Action) {
      await (action === 'steer'
        ? api.investigations.steer({ ...reference, text })
        : api.investigations[action](reference));
      if (action === 'steer') setText('');
    },
  });
  const { state, problem, continuesAt, stopReason, iterations, isFinishing } = view;
  if (isReadOnly) return problem && <ProblemNote problem={problem} />;

  const button = (action: Action, label: string, variant?: 'primary' | 'quiet'): ReactNode => (
    <Button
      variant={variant}
      busy={act.isPending && act.variables === action}
      disabled={act.isPending || (action === 'steer' && !hasText)}
      onClick={() => act.mutate(action)}
    >
      {label}
    </Button>
  );
  const [hasText, isPlan] = [text.trim() !== '', awaitsConfirmation(view)];
  const isEnding = stopReason !== null || isFinishing;
  const finish =
    iterations.length > 0 &&
    (isOver(view) || !isEnding) &&
    button('finish', t('investigations.finish'), 'quiet');
  if (isOver(view)) {
    return (
      <Stack>
        {problem && <ProblemNote problem={problem} />}
        <ButtonRow>
          {button('retry', t(problem ? 'common.retry' : 'investigations.resume'), 'primary')}
          {finish}
        </ButtonRow>
        <ErrorNote error={act.error} />
      </Stack>
    );
  }
  return (
    <Stack>
      {state === 'queued' && <Hint>{t('investigations.queued')}</Hint>}
      {isFinishing && !stopReason && <Hint>{t('investigations.finishing')}</Hint>}
      {continuesAt && (
        <Note tone="warning">{t('investigations.paused', { time: formatMoment(continuesAt) })}</Note>
      )}
      {!stopReason && (
        <TextArea
          aria-label={t('investigations.feedback')}
          placeholder={t(isPlan ? 'investigations.planPlaceholder' : 'investigations.feedbackPlaceholder')}
          value={text}
          onChange={({ target }) => setText(target.value)}
        />
      )}
      <ButtonRow>
        {state === 'awaiting_feedback' &&
          !hasText &&
          button('proceed', t(isPlan ? 'investigations.confirm' : 'investigations.continue'), 'primary')}
        {!stopReason &&
          button(
            'steer',
            t(isPlan ? 'investigations.revise' : 'investigations.send'),
            hasText ? 'primary' : undefined,
          )}
        {finish}
        {button('cancel', t('investigations.cancel'), 'quiet')}
      </ButtonRow>
      <ErrorNote error={act.error} />
      {isOwner && !isPlan && (
        <Hint>
          {t('investigations.keepRunning')}{' '}
          <LinkButton onClick={() => openSettings('remote')}>{t('investigations.fromPhone')}</LinkButton>
        </Hint>
      )}
    </Stack>
  );
}
