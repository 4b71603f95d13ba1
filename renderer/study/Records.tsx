import { useMutation, useQuery } from '@tanstack/react-query';
import { Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { FORM_KINDS, LISTED_KINDS, type ListedKind } from '../../shared/domain/study-forms.ts';
import type { RecordCard } from '../../shared/domain/study.ts';
import { queries } from '../host/queries.ts';
import { useRights } from '../host/rights.ts';
import { Hint, Section, Stack } from '../ui/Arrange.tsx';
import { Button, ButtonRow } from '../ui/Button.tsx';
import { Disclosure, ShortList } from '../ui/Facts.tsx';
import { Select } from '../ui/Field.tsx';
import { formatMoment } from '../ui/format.ts';
import { ErrorNote } from '../ui/Note.tsx';
import { Pending } from '../ui/Pending.tsx';
import { ApproveDialog } from './Approvals.tsx';
import { Detail } from './parts.tsx';
import { RecordDialog } from './RecordDialog.tsx';
import { RecordFacts } from './RecordFacts.tsx';
import styles from './Study.module.css';
import { captionOf } from './wording.ts';

const MAX_LABEL = 140;

export function Records({
  projectId,
  counts,
}: {
  projectId: string;
  counts: Record<string, number>;
}): ReactNode {
  const { t } = useTranslation();
  const { canOperate } = useRights();
  const [kind, setKind] = useState<ListedKind>('claim');
  const [edited, setEdited] = useState<{ card?: RecordCard }>();
  const [approved, setApproved] = useState<RecordCard>();
  const query = useQuery(queries.study.records.queryOptions({ input: { projectId, kind } }));
  const end = useMutation(queries.study.enter.mutationOptions());
  // An approval is given from its plan, and can only be ended.
  const form = FORM_KINDS.find((each) => each === kind && each !== 'approval' && canOperate);
  const canEnd = ({ fields: { expires } }: RecordCard): boolean =>
    canOperate && kind === 'approval' && !(expires && new Date(expires) <= new Date());
  return (
    <Section title={t('study.records')}>
      <ButtonRow>
        <Select
          aria-label={t('study.kind')}
          value={kind}
          onChange={({ target }) => setKind(target.value as ListedKind)}
        >
          {LISTED_KINDS.map((each) => (
            <option key={each} value={each}>
              {t(`study.kinds.${each}`)} ({counts[each] ?? 0})
            </option>
          ))}
        </Select>
        {form && (
          <Button icon={Plus} onClick={() => setEdited({})}>
            {t('study.add')}
          </Button>
        )}
      </ButtonRow>
      {!query.data && <Pending query={query} />}
      {query.data?.length === 0 && <Hint>{t('study.noRecords')}</Hint>}
      <ShortList key={kind} items={query.data ?? []} first={10}>
        {(card) => (
          <Disclosure key={card.id} label={labelOf(card)}>
            <div className={styles.nested}>
              <Stack>
                <RecordFacts card={card} />
                <Detail>
                  <code>{card.id}</code> ·{' '}
                  {t('study.by', { count: card.revisions, by: card.by, time: formatMoment(card.time) })}
                </Detail>
                <ButtonRow>
                  {form && <Button onClick={() => setEdited({ card })}>{t('study.correct')}</Button>}
                  {form === 'computePlan' && (
                    <Button onClick={() => setApproved(card)}>{t('study.approveEllipsis')}</Button>
                  )}
                  {canEnd(card) && (
                    <Button
                      onClick={() =>
                        end.mutate({
                          projectId,
                          kind: 'approval',
                          id: card.id,
                          fields: { expires: new Date().toISOString() },
                        })
                      }
                    >
                      {t('study.endApproval')}
                    </Button>
                  )}
                </ButtonRow>
              </Stack>
            </div>
          </Disclosure>
        )}
      </ShortList>
      <ErrorNote error={end.error} />
      {form && edited && (
        <RecordDialog
          projectId={projectId}
          kind={form}
          card={edited.card}
          onClose={() => setEdited(undefined)}
        />
      )}
      {approved && (
        <ApproveDialog projectId={projectId} plan={approved} onClose={() => setApproved(undefined)} />
      )}
    </Section>
  );
}

function labelOf({ status, headline }: RecordCard): string {
  const text = headline.length > MAX_LABEL ? `${headline.slice(0, MAX_LABEL)}…` : headline;
  return status ? `${captionOf(status)}: ${text}` : text;
}
