import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { ComputeStanding, RecordCard } from '../../shared/domain/study.ts';
import { api } from '../host/connection.ts';
import { useRights } from '../host/rights.ts';
import { ActionDialog } from '../ui/ActionDialog.tsx';
import { Hint, Section } from '../ui/Arrange.tsx';
import { Button } from '../ui/Button.tsx';
import { ShortList } from '../ui/Facts.tsx';
import { TextAreaField, TextField } from '../ui/Field.tsx';
import { Detail, Entry } from './parts.tsx';
import { RecordFacts } from './RecordFacts.tsx';

export function Approvals({
  projectId,
  compute,
}: {
  projectId: string;
  compute: ComputeStanding[];
}): ReactNode {
  const { t } = useTranslation();
  const { canOperate } = useRights();
  const [shown, setShown] = useState<RecordCard>();
  const waiting = compute.filter(({ approval, results }) => approval === 'waiting' && results.length === 0);
  if (waiting.length === 0) return null;
  return (
    <Section title={t('study.waiting')}>
      <ShortList items={waiting}>
        {({ plan }) => (
          <Entry
            title={<code>{plan.headline}</code>}
            badge={canOperate && <Button onClick={() => setShown(plan)}>{t('study.approveEllipsis')}</Button>}
          >
            <Detail>
              {['backend', 'target', 'timeLimit', 'costLimit']
                .flatMap((name) => plan.fields[name] ?? [])
                .join(' · ')}
            </Detail>
          </Entry>
        )}
      </ShortList>
      {shown && <ApproveDialog projectId={projectId} plan={shown} onClose={() => setShown(undefined)} />}
    </Section>
  );
}

/** It approves the revision that it shows, so a plan that changes meanwhile is refused. */
export function ApproveDialog({
  projectId,
  plan,
  onClose,
}: {
  projectId: string;
  plan: RecordCard;
  onClose: () => void;
}): ReactNode {
  const { t } = useTranslation();
  const [scope, setScope] = useState<string>(t('study.defaultScope'));
  const [day, setDay] = useState('');
  const approve = (): Promise<unknown> =>
    api.study.approve({
      projectId,
      scope,
      plan: plan.id,
      revision: plan.revision,
      expires: day ? new Date(`${day}T23:59:59`).toISOString() : undefined,
    });
  return (
    <ActionDialog
      title={t('study.approveTitle')}
      confirm={t('study.approve')}
      action={approve}
      onClose={onClose}
    >
      <RecordFacts card={plan} />
      <TextAreaField
        required
        label={t('study.scope')}
        value={scope}
        onChange={({ target }) => setScope(target.value)}
      />
      <TextField
        type="date"
        label={t('study.until')}
        value={day}
        onChange={({ target }) => setDay(target.value)}
      />
      <Hint>{t('study.approveHint')}</Hint>
    </ActionDialog>
  );
}
