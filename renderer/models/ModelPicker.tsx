import { useQuery } from '@tanstack/react-query';
import { ChevronDown, Settings } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { queries } from '../host/queries.ts';
import { Button } from '../ui/Button.tsx';
import { formatCompact } from '../ui/format.ts';
import { Popover } from '../ui/Menu.tsx';
import { ErrorNote, Note } from '../ui/Note.tsx';
import { SearchList } from '../ui/SearchList.tsx';
import { Waiting } from '../ui/Waiting.tsx';
import styles from './Models.module.css';

interface ModelPickerProps {
  value: string | null | undefined;
  variant: 'plain' | 'quiet' | 'primary';
  onChoose: (model: string) => void;
  onManage?: () => void;
}

export function ModelPicker({ value, variant, onChoose, onManage }: ModelPickerProps): ReactNode {
  const { t } = useTranslation();
  const [open, setOpen] = useState(false);
  const { data, error, isPending, refetch } = useQuery(queries.models.list.queryOptions());
  const choices = (data?.models ?? []).map(({ id, name, providerName, contextSize, freeHosted }) => ({
    id,
    label: name,
    group: freeHosted ? t('models.freeGroup', { provider: providerName }) : providerName,
    chosen: id === value,
    detail: contextSize ? t('chat.tokens', { used: formatCompact(contextSize) }) : undefined,
  }));
  const label = choices.find(({ chosen }) => chosen)?.label ?? value ?? t('models.choose');
  return (
    <Popover
      label={t('models.choose')}
      open={open}
      onOpenChange={setOpen}
      trigger={
        <Button variant={variant} className={styles.picker}>
          <span>{label}</span>
          <ChevronDown />
        </Button>
      }
    >
      <ErrorNote error={error} onRetry={refetch} />
      {isPending ? (
        <Waiting stage={t('models.loading')} />
      ) : (
        <SearchList
          label={t('models.search')}
          choices={choices}
          onChoose={(id) => {
            setOpen(false);
            onChoose(id);
          }}
        />
      )}
      {data?.models.some(({ freeHosted }) => freeHosted) && (
        <div className={styles.caution}>
          <Note tone="warning">{t('models.freeNote')}</Note>
        </div>
      )}
      {onManage && (
        <Button
          variant="quiet"
          icon={Settings}
          className={styles.manage}
          onClick={() => {
            setOpen(false);
            onManage();
          }}
        >
          {t('models.settings')}
        </Button>
      )}
    </Popover>
  );
}
