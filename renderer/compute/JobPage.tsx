import { useMutation, useQuery } from '@tanstack/react-query';
import { RotateCw, Square } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { isRetryable, isUnderWay, type Job, planOfRetry } from '../../shared/domain/job.ts';
import { api } from '../host/connection.ts';
import { queries } from '../host/queries.ts';
import { useRights } from '../host/rights.ts';
import { ActionDialog } from '../ui/ActionDialog.tsx';
import { Hint, PageHeader, Section, Stack } from '../ui/Arrange.tsx';
import { Button, ButtonRow } from '../ui/Button.tsx';
import { Disclosure } from '../ui/Facts.tsx';
import { formatMoment } from '../ui/format.ts';
import { ProblemNote } from '../ui/Note.tsx';
import { Pending } from '../ui/Pending.tsx';
import { ApprovalDialog } from './ApprovalDialog.tsx';
import { ArmDetails } from './ArmDetails.tsx';
import { ArmTable } from './ArmTable.tsx';
import styles from './Compute.module.css';
import type { Reference } from './compute.ts';
import { describeArmStates, JobState } from './JobState.tsx';
import { PlanFacts } from './PlanFacts.tsx';

export function JobPage(reference: Reference): ReactNode {
  const { t } = useTranslation();
  const { canOperate } = useRights();
  const query = useQuery(queries.jobs.get.queryOptions({ input: reference }));
  const [chosen, setChosen] = useState<number>();
  const job = query.data;
  if (!job) return <Pending query={query} />;
  const isSweep = Object.keys(job.plan.grid).length > 0;
  const arm = (chosen === undefined ? job.arms.find(isRetryable) : job.arms[chosen]) ?? job.arms[0];
  return (
    <>
      <Stack>
        <PageHeader title={t(isSweep ? 'compute.sweepOn' : 'compute.jobOn', { machine: job.machine })}>
          <JobState {...job} />
        </PageHeader>
        <pre className={styles.command}>{job.command}</pre>
        <Hint>
          {[formatMoment(job.submittedAt), job.id, describeArmStates(job)].filter(Boolean).join(' · ')}
        </Hint>
        <Trouble job={job} canConnect={canOperate} />
        {canOperate && <Controls job={job} reference={reference} />}
        {isSweep && <ArmTable job={job} chosen={arm?.index} onChoose={setChosen} />}
      </Stack>
      {arm && (
        <Section title={isSweep ? t('compute.armNumbered', { index: arm.index }) : t('compute.result')}>
          <ArmDetails key={`${arm.index} ${arm.attempt}`} job={job} arm={arm} />
        </Section>
      )}
      <Disclosure label={t('compute.plan.approved')}>
        <PlanFacts plan={job.plan} />
      </Disclosure>
    </>
  );
}

function Trouble({ job: { problem, machine }, canConnect }: { job: Job; canConnect: boolean }): ReactNode {
  const { t } = useTranslation();
  const connect = useMutation(queries.machines.probe.mutationOptions());
  return (
    problem && (
      <ProblemNote problem={problem}>
        {canConnect && (
          <Button busy={connect.isPending} onClick={() => connect.mutate({ name: machine, mayAsk: true })}>
            {t('compute.machine.connect')}
          </Button>
        )}
      </ProblemNote>
    )
  );
}

function Controls({ job, reference }: { job: Job; reference: Reference }): ReactNode {
  const { t } = useTranslation();
  const [asked, setAsked] = useState<'cancel' | 'retry'>();
  const close = (): void => setAsked(undefined);
  const count = job.arms.filter(isRetryable).length;
  if (!isUnderWay(job) && count === 0) return null;
  return (
    <ButtonRow>
      {isUnderWay(job) ? (
        <Button icon={Square} disabled={job.cancelling} onClick={() => setAsked('cancel')}>
          {t('compute.stop')}
        </Button>
      ) : (
        <Button icon={RotateCw} onClick={() => setAsked('retry')}>
          {job.arms.length > 1 ? t('compute.retryArms', { count }) : t('common.retry')}
        </Button>
      )}
      {asked === 'cancel' && (
        <ActionDialog
          title={t('compute.stop')}
          confirm={t('compute.stop')}
          action={() => api.jobs.cancel(reference)}
          onClose={close}
        >
          <p>{t('compute.stopHint')}</p>
        </ActionDialog>
      )}
      {asked === 'retry' && (
        <ApprovalDialog
          plan={planOfRetry(job)}
          start={(restricted) => api.jobs.retry({ ...reference, restricted, mayAsk: true })}
          onClose={close}
        />
      )}
    </ButtonRow>
  );
}
