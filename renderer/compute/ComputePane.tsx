import { useQuery } from '@tanstack/react-query';
import { ArrowLeft, Play, Plus, Server } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { JobSummary } from '../../shared/domain/job.ts';
import { queries } from '../host/queries.ts';
import { useRights } from '../host/rights.ts';
import { updatePaneState } from '../layout/store.ts';
import type { PaneProps } from '../panes/pane-kind.ts';
import { EmptyState, Hint, Page, PageHeader, Section, Stack } from '../ui/Arrange.tsx';
import { Button, ButtonRow } from '../ui/Button.tsx';
import { ShortList } from '../ui/Facts.tsx';
import { formatMoment } from '../ui/format.ts';
import { ListRow } from '../ui/ListRow.tsx';
import { Pending } from '../ui/Pending.tsx';
import { AddMachineDialog } from './AddMachineDialog.tsx';
import styles from './Compute.module.css';
import { type ComputeState, useJobs } from './compute.ts';
import { JobPage } from './JobPage.tsx';
import { describeArmStates, JobState } from './JobState.tsx';
import { MachineCard } from './MachineCard.tsx';
import { NewJob } from './NewJob.tsx';

const FIRST_JOBS = 8;

export default function ComputePane({
  paneId,
  state: { projectId, jobId },
}: PaneProps<ComputeState>): ReactNode {
  const { t } = useTranslation();
  const { canOperate, isOwner } = useRights();
  const [jobs, machines] = [useJobs(projectId), useQuery(queries.machines.list.queryOptions())];
  const [isDrafting, setDrafting] = useState(false);
  const [isAdding, setAdding] = useState(false);
  const show = (id: string | null): void => {
    setDrafting(false);
    updatePaneState(paneId, { jobId: id });
  };
  if (!jobs.data || !machines.data) return <Pending query={jobs.data ? machines : jobs} fill />;

  if (jobId || isDrafting) {
    return (
      <Page>
        <div className={styles.back}>
          <Button variant="quiet" icon={ArrowLeft} onClick={() => show(null)}>
            {t('compute.title')}
          </Button>
        </div>
        {jobId ? (
          <JobPage key={jobId} projectId={projectId} jobId={jobId} />
        ) : (
          <NewJob projectId={projectId} machines={machines.data} onSubmitted={show} />
        )}
      </Page>
    );
  }
  const isEmpty = machines.data.length + jobs.data.length === 0;
  const add = isOwner && (
    <Button variant={isEmpty ? 'primary' : 'plain'} icon={Plus} onClick={() => setAdding(true)}>
      {t('compute.machine.add')}
    </Button>
  );
  return (
    <>
      {isEmpty ? (
        <EmptyState icon={Server} title={t('compute.empty')}>
          <Hint>{t('compute.intro')}</Hint>
          {add}
        </EmptyState>
      ) : (
        <Page>
          <Stack>
            <PageHeader title={t('compute.jobs')}>
              {canOperate && machines.data.length > 0 && (
                <Button variant="primary" icon={Play} onClick={() => setDrafting(true)}>
                  {t('compute.form.title')}
                </Button>
              )}
            </PageHeader>
            <JobList jobs={jobs.data} onChoose={show} />
          </Stack>
          <Section title={t('compute.machines')}>
            {machines.data.map((machine) => (
              <MachineCard key={machine.name} machine={machine} />
            ))}
            <ButtonRow>{add}</ButtonRow>
          </Section>
        </Page>
      )}
      {isAdding && <AddMachineDialog onClose={() => setAdding(false)} />}
    </>
  );
}

function JobList({ jobs, onChoose }: { jobs: JobSummary[]; onChoose: (id: string) => void }): ReactNode {
  const { t } = useTranslation();
  if (jobs.length === 0) return <Hint>{t('compute.noJobs')}</Hint>;
  return (
    <div className={styles.jobs}>
      <ShortList items={jobs} first={FIRST_JOBS}>
        {(job) => (
          <ListRow
            title={<code>{job.command}</code>}
            badge={<JobState {...job} />}
            details={[
              [job.machine, formatMoment(job.submittedAt), describeArmStates(job)]
                .filter(Boolean)
                .join(' · '),
            ]}
            chosen={false}
            onChoose={() => onChoose(job.id)}
          />
        )}
      </ShortList>
    </div>
  );
}
