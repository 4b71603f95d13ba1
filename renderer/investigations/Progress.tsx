import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { InvestigationView } from '../../shared/domain/investigation.ts';
import work from '../agent/Work.module.css';
import { formatDuration, formatMoney } from '../ui/format.ts';
import { Spinner } from '../ui/Waiting.tsx';
import styles from './Investigations.module.css';

const HOUR_MS = 3_600_000;

/** What it is doing, and how much of each allowance it has used. */
export function Progress({ view }: { view: InvestigationView }): ReactNode {
  const { t } = useTranslation();
  const { state, status, iterations, maxIterations, spent, budget, hours, workedMs } = view;
  const unbroken = (amount: string | number): string => String(amount).replaceAll(' ', '\u00a0');
  const of = (used: string | number, limit: string | number): string =>
    t('investigations.usedOf', { used: unbroken(used), limit: unbroken(limit) });
  const dollars = spent === null ? t('investigations.noCost') : formatMoney(spent, 'USD');
  const stage = iterations.length === 0 ? 'planning' : 'iterating';
  return (
    <>
      <dl className={styles.gauges}>
        <Gauge label={t('investigations.form.iterations')} share={iterations.length / maxIterations}>
          {of(iterations.length, maxIterations)}
        </Gauge>
        <Gauge
          label={t('investigations.spent')}
          share={budget && spent !== null ? spent / budget : undefined}
        >
          {budget && spent !== null ? of(dollars, formatMoney(budget, 'USD')) : dollars}
        </Gauge>
        <Gauge label={t('investigations.time')} share={workedMs / (hours * HOUR_MS)}>
          {of(formatDuration(workedMs), formatDuration(hours * HOUR_MS))}
        </Gauge>
      </dl>
      {(state === 'running' || state === 'writing_report') && (
        <output className={work.doing}>
          <Spinner />
          {status ||
            t(`investigations.doing.${state === 'running' ? stage : state}`, { number: iterations.length })}
        </output>
      )}
    </>
  );
}

function Gauge({
  label,
  share,
  children,
}: {
  label: string;
  share: number | undefined;
  children: ReactNode;
}): ReactNode {
  return (
    <div>
      <dt>{label}</dt>
      <dd>
        {children}
        {share !== undefined && <progress aria-label={label} value={share} />}
      </dd>
    </div>
  );
}
