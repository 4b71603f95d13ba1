import { Telescope } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Row } from '../sidebar/Rows.tsx';
import { ActivityDot } from '../ui/Status.tsx';
import { mostUrgent, showInvestigation, useInvestigations } from './investigations.ts';

export function InvestigationsRow({ projectId }: { projectId: string }): ReactNode {
  const { t } = useTranslation();
  const { id, activity } = mostUrgent(useInvestigations(projectId).data);
  return (
    <Row icon={Telescope} label={t('investigations.title')} onClick={() => showInvestigation(projectId, id)}>
      <ActivityDot activity={activity} />
    </Row>
  );
}
