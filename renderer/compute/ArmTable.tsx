import { ArrowDown, ArrowUp } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { type Arm, type Job, metricNames } from '../../shared/domain/job.ts';
import { LinkButton } from '../ui/Button.tsx';
import styles from './Compute.module.css';
import { describeCause, JobState } from './JobState.tsx';

interface ArmTableProps {
  job: Job;
  chosen: number | undefined;
  onChoose: (index: number) => void;
}

interface Order {
  metric: string;
  sign: 1 | -1;
}

/** Arms without the metric come last, either way. */
function sorted(arms: Arm[], order: Order | undefined): Arm[] {
  if (!order) return arms;
  const rank = ({ metrics }: Arm): number =>
    order.sign * (metrics[order.metric] ?? order.sign * Number.MAX_VALUE);
  return arms.toSorted((a, b) => rank(a) - rank(b));
}

export function ArmTable({ job: { arms, plan }, chosen, onChoose }: ArmTableProps): ReactNode {
  const { t, i18n } = useTranslation();
  const [order, setOrder] = useState<Order>();
  const [parameters, metrics] = [Object.keys(plan.grid), metricNames(arms)];
  const direction = order?.sign === 1 ? 'ascending' : 'descending';
  return (
    <div className={styles.arms}>
      <table aria-label={t('compute.arms')}>
        <thead>
          <tr>
            <th>{t('compute.arm')}</th>
            {parameters.map((name) => (
              <th key={name}>{name}</th>
            ))}
            <th>{t('compute.stateLabel')}</th>
            {metrics.map((metric) => (
              <th
                key={metric}
                className={styles.number}
                aria-sort={order?.metric === metric ? direction : undefined}
              >
                <button
                  type="button"
                  onClick={() =>
                    setOrder({ metric, sign: order?.metric === metric && order.sign === 1 ? -1 : 1 })
                  }
                >
                  {order?.metric === metric && (order.sign === 1 ? <ArrowUp /> : <ArrowDown />)}
                  {metric}
                </button>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {sorted(arms, order).map((arm) => (
            <tr key={arm.index} aria-current={arm.index === chosen}>
              <td>
                <LinkButton onClick={() => onChoose(arm.index)}>
                  {t('compute.armNumbered', { index: arm.index })}
                </LinkButton>
              </td>
              {parameters.map((name) => (
                <td key={name}>{arm.parameters[name]}</td>
              ))}
              <td title={describeCause(arm)}>
                <JobState state={arm.state} />
              </td>
              {metrics.map((name) => (
                <td key={name} className={styles.number} title={arm.metrics[name]?.toString()}>
                  {arm.metrics[name] === undefined ? '' : formatMetric(arm.metrics[name], i18n.language)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

function formatMetric(value: number, language: string): string {
  const notation = value !== 0 && Math.abs(value) < 1e-4 ? 'scientific' : 'standard';
  return value.toLocaleString(
    language,
    Number.isInteger(value) ? {} : { maximumSignificantDigits: 6, notation },
  );
}
