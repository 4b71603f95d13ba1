import { ArrowLeft } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { updatePaneState } from '../../../layout/store.ts';
import { Button } from '../../../ui/Button.tsx';
import { classes } from '../../../ui/classes.ts';
import split from '../../../ui/Split.module.css';
import type { PaneProps } from '../../pane-kind.ts';
import type { Filter } from './Filters.tsx';
import { RunDetail } from './RunDetail.tsx';
import { RunList } from './RunList.tsx';
import styles from './Runs.module.css';

interface RunsState {
  projectId: string;
  runId?: string;
  filter?: Filter;
}

export default function RunsPane({ paneId, state }: PaneProps<RunsState>): ReactNode {
  const { t } = useTranslation();
  const { projectId, runId, filter = {} } = state;
  const update = (change: Partial<RunsState>): void => updatePaneState(paneId, change);
  return (
    <div className={classes(split.split, styles.runs)}>
      <RunList
        projectId={projectId}
        filter={filter}
        chosen={runId}
        onFilter={(next) => update({ filter: next })}
        onChoose={(id) => update({ runId: id })}
      />
      {runId && (
        <section className={classes(split.detail, styles.detail)} aria-label={t('runs.detail')}>
          <div className={styles.back}>
            <Button variant="quiet" icon={ArrowLeft} onClick={() => update({ runId: undefined })}>
              {t('runs.back')}
            </Button>
          </div>
          <RunDetail key={runId} projectId={projectId} runId={runId} />
        </section>
      )}
    </div>
  );
}
