import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import {
  type Finding,
  formatProbability,
  type InvestigationView,
} from '../../shared/domain/investigation.ts';
import { openLiterature, openRuns } from '../panes/open.ts';
import { LinkButton } from '../ui/Button.tsx';
import { Card } from '../ui/Card.tsx';
import { Inline, Quiet } from '../ui/Facts.tsx';
import { Badge } from '../ui/Status.tsx';
import { Figures } from './Figures.tsx';
import styles from './Investigations.module.css';

interface FindingProps {
  finding: Finding;
  view: InvestigationView;
  projectId: string;
}

export function FindingCard({ finding, view, projectId }: FindingProps): ReactNode {
  const { t } = useTranslation();
  const { label, title, evidence, interpretation, quotes, figures, runs } = finding;
  return (
    <Card title={`${label}. ${title}`}>
      <p className={styles.words}>{evidence}</p>
      {quotes.map(({ source: id, text }) => {
        const source = view.sources.find((each) => each.id === id);
        return (
          <blockquote key={id + text} className={styles.quote}>
            <p>{text}</p>
            <Inline>
              <LinkButton onClick={() => openLiterature(projectId, 'library')}>
                {source?.title ?? id}
              </LinkButton>
              {source?.correctionStatus === 'retracted' && (
                <Badge tone="danger">{t('investigations.retracted')}</Badge>
              )}
            </Inline>
          </blockquote>
        );
      })}
      <Figures figures={figures} projectId={projectId} />
      <p className={styles.words}>{interpretation}</p>
      <Inline>
        {view.tests
          .filter(({ id }) => finding.tests.includes(id))
          .map((test) => (
            <Quiet key={test.id}>
              {test.label}: q = {formatProbability(test.qValue)} ·{' '}
              {t(`investigations.standing.${test.standing}`)}
            </Quiet>
          ))}
        {runs.map((runId, index) => (
          <LinkButton key={runId} onClick={() => openRuns(projectId, runId)}>
            {t('investigations.showRun', { count: runs.length, number: index + 1 })}
          </LinkButton>
        ))}
      </Inline>
    </Card>
  );
}
