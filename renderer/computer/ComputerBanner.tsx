import { useMutation, useQuery } from '@tanstack/react-query';
import { Square } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { useTranslation } from 'react-i18next';
import styles from '../app/App.module.css';
import { showFailure } from '../commands/failure.ts';
import { bridge } from '../host/native.ts';
import { queries } from '../host/queries.ts';
import { useRights } from '../host/rights.ts';
import { Button } from '../ui/Button.tsx';
import { formatList } from '../ui/format.ts';
import { ActivityDot } from '../ui/Status.tsx';

/** Shown for as long as an agent may act on the desktop. */
export function ComputerBanner(): ReactNode {
  const { t } = useTranslation();
  const { canOperate } = useRights();
  const { data: controls = [] } = useQuery(queries.computer.list.queryOptions());
  const stop = useMutation(queries.computer.stop.mutationOptions({ onError: showFailure }));
  const apps = [...new Set(controls.flatMap((control) => control.apps))];
  const text = apps.length > 0 ? t('computer.using', { apps: formatList(apps) }) : undefined;
  // That program may well cover this window.
  useEffect(() => {
    if (text) bridge?.notify({ title: text, body: t('computer.howToStop') }).catch(showFailure);
  }, [text, t]);
  if (!text) return null;
  return (
    <output className={styles.banner}>
      <ActivityDot activity="working" />
      {text}
      {canOperate && (
        <Button variant="quiet" icon={Square} busy={stop.isPending} onClick={() => stop.mutate(undefined)}>
          {t('computer.stop')}
        </Button>
      )}
    </output>
  );
}
