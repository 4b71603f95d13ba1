import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { RunSummary } from '../../../../shared/domain/run-list.ts';
import { queries } from '../../../host/queries.ts';
import { AskedIn } from '../../../provenance/AskedIn.tsx';
import { StateBadge } from '../../../provenance/Badges.tsx';
import { RunFacts } from '../../../provenance/RunFacts.tsx';
import { RunLog } from '../../../provenance/RunLog.tsx';
import { Page } from '../../../ui/Arrange.tsx';
import { Fact, Facts, Inline, Quiet } from '../../../ui/Facts.tsx';
import { formatMoment } from '../../../ui/format.ts';
import { Pending } from '../../../ui/Pending.tsx';
import { Waiting } from '../../../ui/Waiting.tsx';

export function RunDetail({ projectId, runId }: { projectId: string; runId: string }): ReactNode {
  const { t } = useTranslation();
  const entered = useQuery(queries.runs.get.queryOptions({ input: { projectId, runId } }));
  // A run has no record until it ends. Until then, only the list knows it.
  const running = useQuery(
    queries.runs.list.queryOptions({
      input: { projectId, status: 'running' },
      select: ({ runs }) => runs.find(({ id }) => id === runId),
      enabled: entered.isFetched && !entered.data,
      staleTime: 0,
    }),
  );
  const run = entered.data;
  const known = run ?? running.data;
  if (!known) {
    return running.isFetching || entered.isFetching ? <Waiting fill /> : <Pending query={entered} fill />;
  }
  return (
    <Page>
      <Facts>
        <Fact label={t('runs.facet.status')}>
          <Inline>
            <StateBadge state={known.status} />
            <Quiet>
              <code>{runId}</code>
            </Quiet>
          </Inline>
        </Fact>
        {run && <RunFacts projectId={projectId} run={run} logOpen />}
        {!run && running.data && <RunningFacts projectId={projectId} run={running.data} />}
        {known.actor && <AskedIn actor={known.actor} />}
      </Facts>
    </Page>
  );
}

function RunningFacts({ projectId, run }: { projectId: string; run: RunSummary }): ReactNode {
  const { t } = useTranslation();
  return (
    <>
      <Fact label={t('run.command')}>
        <pre>{run.command}</pre>
      </Fact>
      <Fact label={t('run.started')}>
        {[formatMoment(run.startedAt), run.machine].filter(Boolean).join(' · ')}
      </Fact>
      <Fact label={t('run.log')}>
        <RunLog projectId={projectId} runId={run.id} live />
      </Fact>
    </>
  );
}
