import { useMutation, useQuery } from '@tanstack/react-query';
import { ArrowLeft, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { Comparison } from '../../shared/domain/comparison.ts';
import work from '../agent/Work.module.css';
import { queries } from '../host/queries.ts';
import { Page, Stack } from '../ui/Arrange.tsx';
import { Button } from '../ui/Button.tsx';
import { Dialog, DialogActions } from '../ui/Dialog.tsx';
import { ProblemNotes } from '../ui/Note.tsx';
import { Pending } from '../ui/Pending.tsx';
import { Column } from './Column.tsx';
import styles from './Comparisons.module.css';
import { KeepDialog } from './KeepDialog.tsx';
import { Numbers } from './Numbers.tsx';

export function ComparisonView({ id, onLeave }: { id: string; onLeave: () => void }): ReactNode {
  const { t } = useTranslation();
  const query = useQuery(queries.comparisons.get.queryOptions({ input: { comparisonId: id } }));
  const [keeping, setKeeping] = useState<string>();
  const [isDiscarding, setDiscarding] = useState(false);
  const comparison = query.error && !isDiscarding ? undefined : query.data;
  const chosen = comparison?.kept
    ? undefined
    : comparison?.attempts.find((attempt) => attempt.id === keeping);
  return (
    <Page wide>
      <Stack>
        <div className={styles.bar}>
          <Button variant="quiet" icon={ArrowLeft} onClick={onLeave}>
            {t('comparisons.all')}
          </Button>
          {comparison && (
            <Button variant="quiet" icon={Trash2} onClick={() => setDiscarding(true)}>
              {t(comparison.kept ? 'comparisons.remove' : 'comparisons.discard')}
            </Button>
          )}
        </div>
        {comparison ? <p className={work.question}>{comparison.text}</p> : <Pending query={query} />}
        <ProblemNotes problems={comparison?.notes ?? []} />
      </Stack>
      {comparison && (
        <>
          <div className={styles.columns}>
            {comparison.attempts.map((attempt) => (
              <Column
                key={attempt.id}
                comparison={comparison}
                attempt={attempt}
                onKeep={() => setKeeping(attempt.id)}
              />
            ))}
          </div>
          <Numbers comparison={comparison} />
          {chosen && (
            <KeepDialog comparison={comparison} attempt={chosen} onClose={() => setKeeping(undefined)} />
          )}
          {isDiscarding && (
            <DiscardDialog comparison={comparison} onClose={() => setDiscarding(false)} onDone={onLeave} />
          )}
        </>
      )}
    </Page>
  );
}

interface DiscardProps {
  comparison: Comparison;
  onClose: () => void;
  onDone: () => void;
}

function DiscardDialog({ comparison: { id, kept }, onClose, onDone }: DiscardProps): ReactNode {
  const { t } = useTranslation();
  const discard = useMutation(queries.comparisons.discard.mutationOptions({ onSuccess: onDone }));
  const verb = kept ? 'remove' : 'discard';
  return (
    <Dialog title={t(`comparisons.${verb}Title`)} onClose={onClose}>
      <p>{t(`comparisons.${verb}Effect`)}</p>
      <DialogActions error={discard.error}>
        <Button
          variant="danger"
          busy={discard.isPending}
          onClick={() => discard.mutate({ comparisonId: id })}
        >
          {t(`comparisons.${verb}`)}
        </Button>
        <Button onClick={onClose}>{t('common.cancel')}</Button>
      </DialogActions>
    </Dialog>
  );
}
