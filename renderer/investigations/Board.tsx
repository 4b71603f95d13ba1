import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { Hypothesis, InvestigationView } from '../../shared/domain/investigation.ts';
import { HypothesisStatus } from '../../shared/domain/research.ts';
import { Quiet, ShortList } from '../ui/Facts.tsx';
import { Badge } from '../ui/Status.tsx';
import styles from './Investigations.module.css';

const TONES = { pending: 'neutral', testing: 'warning', supported: 'good', rejected: 'danger' } as const;

/** A column for each status that any hypothesis has. */
export function Board({ view: { hypotheses, tests, findings } }: { view: InvestigationView }): ReactNode {
  const { t } = useTranslation();
  const columns = Map.groupBy(hypotheses, ({ status }) => status);
  const evidenceFor = ({ id }: Hypothesis): string[] =>
    [
      ...tests.filter((test) => test.hypothesis === id),
      ...findings.filter((each) => each.hypotheses.includes(id)),
    ].map(({ label }) => label);
  return (
    <div className={styles.board}>
      {HypothesisStatus.options
        .filter((status) => columns.has(status))
        .map((status) => (
          <section key={status} aria-label={t(`investigations.hypothesis.${status}`)}>
            <Badge tone={TONES[status]}>{t(`investigations.hypothesis.${status}`)}</Badge>
            <ShortList items={columns.get(status) ?? []}>
              {(hypothesis) => (
                <div className={styles.hypothesis}>
                  <p>
                    <b>{hypothesis.label}</b> {hypothesis.statement}
                  </p>
                  <Quiet>
                    {[hypothesis.reason, evidenceFor(hypothesis).join(', ')].filter(Boolean).join(' · ')}
                  </Quiet>
                </div>
              )}
            </ShortList>
          </section>
        ))}
    </div>
  );
}
