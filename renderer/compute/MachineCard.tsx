import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { MachineStanding, Probe } from '../../shared/domain/machine.ts';
import { api } from '../host/connection.ts';
import { queries } from '../host/queries.ts';
import { useRights } from '../host/rights.ts';
import { ActionDialog } from '../ui/ActionDialog.tsx';
import { Button, ButtonRow } from '../ui/Button.tsx';
import { Card } from '../ui/Card.tsx';
import { Fact, Facts, Inline, Quiet, ShortList } from '../ui/Facts.tsx';
import { formatBytes, formatMoment } from '../ui/format.ts';
import { ErrorNote, ProblemNote } from '../ui/Note.tsx';
import { Badge } from '../ui/Status.tsx';

export function MachineCard({ machine }: { machine: MachineStanding }): ReactNode {
  const { t } = useTranslation();
  const { canOperate, isOwner } = useRights();
  const { name, host, backend, folder, probe, problem, activeJobs } = machine;
  const connect = useMutation(queries.machines.probe.mutationOptions());
  const [asked, setAsked] = useState<'clean' | 'remove'>();
  const actions = {
    clean: () => api.machines.clean({ name, mayAsk: true }),
    remove: () => api.machines.remove({ name, force: activeJobs > 0 }),
  };
  return (
    <Card title={name} badge={<Badge>{t(`compute.backend.${backend}`)}</Badge>}>
      {problem ? <ProblemNote problem={problem} /> : <ErrorNote error={connect.error} />}
      <Facts>
        <Fact label={t(backend === 'modal' ? 'compute.machine.app' : 'compute.machine.host')}>{host}</Fact>
        {probe && <ProbeFacts probe={probe} folder={folder} />}
      </Facts>
      {canOperate && (
        <ButtonRow>
          <Button busy={connect.isPending} onClick={() => connect.mutate({ name, mayAsk: true })}>
            {t(problem ? 'compute.machine.connect' : 'compute.machine.check')}
          </Button>
          <Button variant="quiet" disabled={activeJobs > 0} onClick={() => setAsked('clean')}>
            {t('compute.machine.clean')}
          </Button>
          {isOwner && (
            <Button variant="quiet" onClick={() => setAsked('remove')}>
              {t('compute.machine.remove')}
            </Button>
          )}
        </ButtonRow>
      )}
      {asked && (
        <ActionDialog
          title={name}
          confirm={t(`compute.machine.${asked}`)}
          danger
          action={actions[asked]}
          onClose={() => setAsked(undefined)}
        >
          <p>{t(`compute.machine.${asked}Hint`)}</p>
          {activeJobs > 0 && <p>{t('compute.machine.givesUp', { count: activeJobs })}</p>}
        </ActionDialog>
      )}
    </Card>
  );
}

function ProbeFacts({ probe, folder }: { probe: Probe; folder: string }): ReactNode {
  const { t } = useTranslation();
  const hardware = ({
    cores,
    memoryBytes,
    gpus,
  }: Pick<Probe, 'cores' | 'memoryBytes' | 'gpus'>): string[] => [
    t('environment.cores', { count: cores }),
    t('environment.memory', { size: formatBytes(memoryBytes) }),
    ...gpus.map((gpu) => t('compute.machine.gpu', { gpu })),
  ];
  return (
    <>
      <Fact label={t(probe.slurm ? 'compute.machine.loginNode' : 'environment.hardware')}>
        {[
          probe.system,
          ...hardware(probe),
          probe.python ? `Python ${probe.python}` : t('compute.machine.noPython'),
        ].join(' · ')}
      </Fact>
      {probe.slurm && (
        <Fact label={t('compute.machine.partitions')}>
          <ShortList items={probe.slurm.partitions}>
            {(partition) => (
              <Inline>
                {partition.name}
                <Quiet>
                  {[
                    t('compute.machine.nodes', { count: partition.nodes }),
                    ...hardware(partition),
                    partition.timeLimit === 'infinite'
                      ? t('compute.machine.noLimit')
                      : t('compute.plan.time', { time: partition.timeLimit }),
                  ].join(' · ')}
                </Quiet>
              </Inline>
            )}
          </ShortList>
        </Fact>
      )}
      <Fact label={t('compute.machine.folder')}>
        <Inline>
          {folder} <Quiet>{t('compute.machine.free', { size: formatBytes(probe.freeDiskBytes) })}</Quiet>
        </Inline>
      </Fact>
      <Fact label={t('compute.machine.checked')}>{formatMoment(probe.time)}</Fact>
    </>
  );
}
