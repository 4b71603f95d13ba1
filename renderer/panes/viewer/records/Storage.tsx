import { useMutation, useQuery } from '@tanstack/react-query';
import { Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { DEFAULT_PRUNE_DAYS, type Pruned } from '../../../../shared/domain/storage.ts';
import { queries } from '../../../host/queries.ts';
import { Hint, Section, Stack } from '../../../ui/Arrange.tsx';
import { Button, ButtonRow } from '../../../ui/Button.tsx';
import { Dialog, DialogActions } from '../../../ui/Dialog.tsx';
import { Fact, Facts } from '../../../ui/Facts.tsx';
import { SelectField } from '../../../ui/Field.tsx';
import { formatBytes } from '../../../ui/format.ts';
import { Note } from '../../../ui/Note.tsx';
import { Pending } from '../../../ui/Pending.tsx';

const AGES_IN_DAYS = [365, 90, DEFAULT_PRUNE_DAYS, 7, 0];

export function Storage({ projectId }: { projectId: string }): ReactNode {
  const { t } = useTranslation();
  const use = useQuery(queries.provenance.diskUse.queryOptions({ input: { projectId }, staleTime: 0 }));
  const [pruning, setPruning] = useState(false);
  const [pruned, setPruned] = useState<Pruned>();
  const close = (outcome?: Pruned): void => {
    setPruning(false);
    setPruned(outcome);
  };
  return (
    <Section title={t('storage.title')}>
      {use.data ? (
        <Facts>
          <Fact label={t('storage.ledger')}>{formatBytes(use.data.ledgerBytes)}</Fact>
          <Fact label={t('storage.objects')}>
            {formatBytes(use.data.objectBytes)} · {t('storage.copies', { count: use.data.objects })}
          </Fact>
          <Fact label={t('storage.prunable')}>{formatBytes(use.data.prunableBytes)}</Fact>
        </Facts>
      ) : (
        <Pending query={use} />
      )}
      <ButtonRow>
        <Button icon={Trash2} onClick={() => setPruning(true)}>
          {t('prune.open')}
        </Button>
      </ButtonRow>
      {pruned && (
        <Note tone="good">{t('prune.done', { count: pruned.objects, size: formatBytes(pruned.bytes) })}</Note>
      )}
      {pruning && <PruneDialog projectId={projectId} onClose={close} />}
    </Section>
  );
}

function PruneDialog({
  projectId,
  onClose,
}: {
  projectId: string;
  onClose: (outcome?: Pruned) => void;
}): ReactNode {
  const { t } = useTranslation();
  const [olderThanDays, setOlderThanDays] = useState(DEFAULT_PRUNE_DAYS);
  const input = { projectId, olderThanDays };
  const trial = useQuery(
    queries.provenance.prune.queryOptions({ input: { ...input, dryRun: true }, gcTime: 0 }),
  );
  const prune = useMutation(queries.provenance.prune.mutationOptions({ onSuccess: onClose }));
  const { objects = 0, bytes = 0 } = trial.data ?? {};
  return (
    <Dialog title={t('prune.title')} onClose={() => onClose()}>
      <Stack>
        <Hint>{t('prune.hint')}</Hint>
        <SelectField
          label={t('prune.age')}
          value={olderThanDays}
          onChange={({ target }) => setOlderThanDays(Number(target.value))}
        >
          {AGES_IN_DAYS.map((days) => (
            <option key={days} value={days}>
              {days > 0 ? t('prune.olderThan', { count: days }) : t('prune.anyAge')}
            </option>
          ))}
        </SelectField>
        {!trial.data && <Pending query={trial} />}
        {trial.data && (
          <Note tone={objects > 0 ? 'warning' : 'info'}>
            {objects > 0
              ? t('prune.would', { count: objects, size: formatBytes(bytes) })
              : t('prune.nothing')}
          </Note>
        )}
      </Stack>
      <DialogActions error={prune.error}>
        <Button
          variant="danger"
          disabled={objects === 0}
          busy={prune.isPending}
          onClick={() => prune.mutate(input)}
        >
          {t('prune.action')}
        </Button>
        <Button onClick={() => onClose()}>{t('common.cancel')}</Button>
      </DialogActions>
    </Dialog>
  );
}
