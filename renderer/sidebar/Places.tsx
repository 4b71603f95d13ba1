import { Archive, ClipboardCheck, History, Library, ListChecks, Settings } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { ComparisonsRow } from '../comparisons/ComparisonsRow.tsx';
import { ComputeRow } from '../compute/ComputeRow.tsx';
import { EnvironmentRow } from '../environments/EnvironmentRow.tsx';
import { InvestigationsRow } from '../investigations/InvestigationsRow.tsx';
import {
  openConversations,
  openLiterature,
  openRecords,
  openRuns,
  openSettings,
  openStudy,
} from '../panes/open.ts';
import { ReplayRows } from './ReplayRows.tsx';
import { Row } from './Rows.tsx';
import styles from './Sidebar.module.css';

/** The foot of the sidebar, open or folded. */
export function Places({ projectId }: { projectId: string | undefined }): ReactNode {
  const { t } = useTranslation();
  return (
    <div className={styles.bottom}>
      {projectId && (
        <>
          <ReplayRows projectId={projectId} />
          <InvestigationsRow projectId={projectId} />
          <Row icon={ClipboardCheck} label={t('study.title')} onClick={() => openStudy(projectId)} />
          <ComparisonsRow projectId={projectId} />
          <EnvironmentRow projectId={projectId} />
          <Row icon={ListChecks} label={t('runs.title')} onClick={() => openRuns(projectId)} />
          <ComputeRow projectId={projectId} />
          <Row icon={Library} label={t('literature.title')} onClick={() => openLiterature(projectId)} />
          <Row icon={Archive} label={t('records.title')} onClick={() => openRecords(projectId)} />
        </>
      )}
      <Row icon={History} label={t('conversations.title')} onClick={openConversations} />
      <Row icon={Settings} label={t('settings.title')} onClick={() => openSettings()} />
    </div>
  );
}
