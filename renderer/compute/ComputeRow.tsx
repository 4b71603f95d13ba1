import { Server } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Row } from '../sidebar/Rows.tsx';
import { ActivityDot } from '../ui/Status.tsx';
import { activityOfJobs, showJob, useJobs } from './compute.ts';

export function ComputeRow({ projectId }: { projectId: string }): ReactNode {
  const { t } = useTranslation();
  return (
    <Row icon={Server} label={t('compute.title')} onClick={() => showJob(projectId)}>
      <ActivityDot activity={activityOfJobs(useJobs(projectId).data)} />
    </Row>
  );
}
