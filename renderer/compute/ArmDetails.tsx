import { keepPreviousData, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { type Arm, isUnderWay, type Job } from '../../shared/domain/job.ts';
import { api } from '../host/connection.ts';
import { openRuns } from '../panes/open.ts';
import { FileLink } from '../provenance/FileLink.tsx';
import { LinkButton } from '../ui/Button.tsx';
import { Fact, Facts, Inline, Quiet, ShortList } from '../ui/Facts.tsx';
import { formatMoment, formatSpan } from '../ui/format.ts';
import { ErrorNote, ProblemNotes } from '../ui/Note.tsx';
import { Output } from '../ui/Output.tsx';
import { describeCause } from './JobState.tsx';

/** Each look is a login on the machine. */
const LOG_INTERVAL_MS = 3000;

export function ArmDetails({ job, arm }: { job: Job; arm: Arm }): ReactNode {
  const { t } = useTranslation();
  const { id: jobId, projectId, plan } = job;
  const { index, state, startedAt, endedAt, run, outputs, schedulerId } = arm;
  const isLive = state === 'running' && !job.problem;
  const log = useQuery({
    queryKey: ['job-log', jobId, index, arm.attempt, isUnderWay(arm)],
    queryFn: ({ signal }) => api.jobs.log({ projectId, jobId, arm: index }, { signal }),
    enabled: isLive || !isUnderWay(arm),
    refetchInterval: isLive && LOG_INTERVAL_MS,
    placeholderData: keepPreviousData,
  });
  return (
    <>
      <ProblemNotes problems={arm.notes} tone="warning" />
      <Facts>
        {arm.command !== job.command && (
          <Fact label={t('run.command')}>
            <pre>{arm.command}</pre>
          </Fact>
        )}
        <Fact label={t('compute.stateLabel')}>
          <Inline>
            {t(`compute.state.${state}`)} <Quiet>{describeCause(arm)}</Quiet>
          </Inline>
        </Fact>
        {schedulerId && plan.backend !== 'ssh' && (
          <Fact label={t('compute.schedulerId', { scheduler: t(`compute.backend.${plan.backend}`) })}>
            {schedulerId}
          </Fact>
        )}
        {startedAt && endedAt && (
          <Fact label={t('run.ran')}>
            <Inline>
              {formatMoment(startedAt)} · {formatSpan(startedAt, endedAt)}
              {run && (
                <LinkButton onClick={() => openRuns(projectId, run)}>{t('compute.openRun')}</LinkButton>
              )}
            </Inline>
          </Fact>
        )}
        {run && outputs.length > 0 && (
          <Fact label={t('compute.fetched')}>
            <ShortList items={outputs}>{(path) => <FileLink projectId={projectId} path={path} />}</ShortList>
          </Fact>
        )}
      </Facts>
      {log.data?.text && <Output text={log.data.text} />}
      <ErrorNote error={!job.problem && log.error} onRetry={log.refetch} />
    </>
  );
}
