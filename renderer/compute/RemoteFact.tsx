import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { RemoteRun } from '../../shared/domain/job.ts';
import { LinkButton } from '../ui/Button.tsx';
import { Fact, Inline, Quiet } from '../ui/Facts.tsx';
import { showJob, useJobs } from './compute.ts';
import { describeCause } from './JobState.tsx';

/** A row of a run's record. The job itself is known only to the host that submitted it. */
export function RemoteFact({ projectId, remote }: { projectId: string; remote: RemoteRun }): ReactNode {
  const { t } = useTranslation();
  const { machine, node, backend, schedulerId, gpus, job } = remote;
  const details = [
    node && t('compute.node', { node }),
    backend !== 'ssh' && `${backend} ${schedulerId}`,
    describeCause(remote),
    ...gpus,
  ];
  const isKnown = useJobs(projectId).data?.some(({ id }) => id === job);
  return (
    <Fact label={t('compute.ranOn')}>
      <Inline>
        {isKnown ? <LinkButton onClick={() => showJob(projectId, job)}>{machine}</LinkButton> : machine}
        <Quiet>{details.filter(Boolean).join(' · ')}</Quiet>
      </Inline>
    </Fact>
  );
}
