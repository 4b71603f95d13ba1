import { useQuery } from '@tanstack/react-query';
import { ChevronDown, ChevronUp } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { reportOf } from '../../../../shared/problems/problem.ts';
import type { FileTarget } from '../../../files/file-target.ts';
import { queries } from '../../../host/queries.ts';
import { classes } from '../../../ui/classes.ts';
import { ErrorNote } from '../../../ui/Note.tsx';
import { Badge } from '../../../ui/Status.tsx';
import { AskedIn, RunDetails } from './Details.tsx';
import styles from './MadeBy.module.css';

const TONES = { current: 'good', stale: 'warning', modified: 'warning', untracked: 'neutral' } as const;

export function MadeBy({
  file: { projectId, path },
  open,
  onToggle,
}: {
  file: FileTarget;
  open: boolean;
  onToggle: () => void;
}): ReactNode {
  const { t } = useTranslation();
  const {
    data: trace,
    error,
    refetch,
  } = useQuery(queries.provenance.trace.queryOptions({ input: { projectId, path } }));
  // The viewer explains a missing file.
  if (error) {
    return reportOf(error).code === 'fileMissing' ? null : <ErrorNote error={error} onRetry={refetch} />;
  }
  if (!trace?.run && !trace?.writtenBy) {
    return (
      <div className={styles.madeBy}>
        <p className={classes(styles.bar, styles.quiet)}>
          <span className={styles.summary}>{trace && t('madeBy.untracked')}</span>
        </p>
      </div>
    );
  }
  const { run, writtenBy, state } = trace;
  const actor = writtenBy ?? run?.actor;
  return (
    <section className={styles.madeBy} aria-label={t('madeBy.title')}>
      <button type="button" className={styles.bar} aria-expanded={open} onClick={onToggle}>
        <span className={styles.quiet}>{t('madeBy.title')}</span>
        <span className={styles.summary}>{run ? <code>{run.command}</code> : t('madeBy.agentEdit')}</span>
        {state !== 'untracked' && <Badge tone={TONES[state]}>{t(`madeBy.state.${state}`)}</Badge>}
        {open ? <ChevronDown /> : <ChevronUp />}
      </button>
      {open && (
        <dl className={styles.details}>
          {run && <RunDetails projectId={projectId} run={run} inputs={trace.inputs} />}
          {actor && <AskedIn actor={actor} />}
        </dl>
      )}
    </section>
  );
}
