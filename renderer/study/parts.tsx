import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { openFile, openRuns } from '../panes/open.ts';
import { LinkButton } from '../ui/Button.tsx';
import styles from './Study.module.css';

interface Children {
  children?: ReactNode;
}

/** One item of a section: a line with its state beside it, and the details below. */
export function Entry({
  title,
  badge,
  children,
}: Children & { title: ReactNode; badge?: ReactNode }): ReactNode {
  return (
    <div className={styles.entry}>
      <div className={styles.entryHead}>
        <span>{title}</span>
        {badge}
      </div>
      {children}
    </div>
  );
}

export function Detail({ children }: Children): ReactNode {
  return <p className={styles.detail}>{children}</p>;
}

export function FileLink({
  projectId,
  path,
  children,
}: Children & { projectId: string; path: string }): ReactNode {
  return <LinkButton onClick={() => openFile({ projectId, path })}>{children ?? path}</LinkButton>;
}

export function RunLink({
  projectId,
  run,
}: {
  projectId: string;
  run: string | null | undefined;
}): ReactNode {
  const { t } = useTranslation();
  return run && <LinkButton onClick={() => openRuns(projectId, run)}>{t('study.showRun')}</LinkButton>;
}
