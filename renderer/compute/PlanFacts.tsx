import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { describeSeconds } from '../../shared/domain/job-terms.ts';
import type { JobPlan } from '../../shared/domain/job.ts';
import type { Resources } from '../../shared/domain/machine.ts';
import { Fact, Facts, Inline, Quiet, ShortList } from '../ui/Facts.tsx';
import { formatBytes, formatMoney } from '../ui/format.ts';
import { Badge } from '../ui/Status.tsx';

export function PlanFacts({ plan, withCommand = true }: { plan: JobPlan; withCommand?: boolean }): ReactNode {
  const { t } = useTranslation();
  const { machine, host, backend, command, folder, grid, armCount, seconds, costCeiling, files } = plan;
  const { time: _time, price = 0, ...asked } = plan.resources;
  const names = (Object.keys(asked) as (keyof Resources & keyof typeof asked)[]).filter(
    (name) => asked[name] !== undefined,
  );
  const restrictedFirst = files.toSorted((a, b) => Number(b.restricted) - Number(a.restricted));
  return (
    <Facts>
      <Fact label={t('compute.form.machine')}>
        <Inline>
          {machine}{' '}
          <Quiet>{[t(`compute.backend.${backend}`), ...(host === machine ? [] : [host])].join(' · ')}</Quiet>
        </Inline>
      </Fact>
      {withCommand && (
        <Fact label={t('run.command')}>
          <pre>{command}</pre>
          {folder && <Quiet>{t('run.inFolder', { folder })}</Quiet>}
        </Fact>
      )}
      {Object.keys(grid).length > 0 && (
        <Fact label={t('common.counted', { label: t('compute.arms'), count: armCount })}>
          <ShortList items={Object.entries(grid)}>
            {([name, values]) => `${name} = ${values.join(', ')}`}
          </ShortList>
        </Fact>
      )}
      {names.map((name) => (
        <Fact key={name} label={t(`compute.resource.${name}`)}>
          {[asked[name]].flat().join(' ')}
        </Fact>
      ))}
      <Fact label={t('compute.resource.time')}>
        {t(armCount > 1 ? 'compute.plan.timeEach' : 'compute.plan.time', {
          time: describeSeconds(seconds),
        })}
      </Fact>
      <Fact label={t('compute.plan.cost')}>
        {costCeiling === null
          ? t('compute.plan.unpriced', { time: describeSeconds(seconds * armCount) })
          : t('compute.plan.priced', {
              ceiling: formatMoney(costCeiling, 'USD'),
              price: formatMoney(price, 'USD'),
            })}
      </Fact>
      <Fact label={t('compute.plan.leaves')}>
        {files.length === 0 && t('compute.plan.nothingLeaves')}
        <ShortList items={restrictedFirst}>
          {({ path, size, restricted }) => (
            <Inline>
              {path} <Quiet>{formatBytes(size)}</Quiet>
              {restricted && <Badge tone="warning">{t('compute.plan.restricted')}</Badge>}
            </Inline>
          )}
        </ShortList>
      </Fact>
    </Facts>
  );
}
