import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { formatProbability, type GradedTest } from '../../shared/domain/investigation.ts';
import { openRuns } from '../panes/open.ts';
import { Hint } from '../ui/Arrange.tsx';
import { LinkButton } from '../ui/Button.tsx';
import { Quiet } from '../ui/Facts.tsx';
import styles from './Investigations.module.css';

const FIRST_ROWS = 30;

export function TestTable({ tests, projectId }: { tests: GradedTest[]; projectId: string }): ReactNode {
  const { t } = useTranslation();
  const [limit, setLimit] = useState(FIRST_ROWS);
  return (
    <>
      <table className={styles.tests}>
        <thead>
          <tr>
            <th>{t('investigations.test')}</th>
            <th>{t('investigations.pValue')}</th>
            <th>{t('investigations.qValue')}</th>
          </tr>
        </thead>
        <tbody>
          {tests
            .slice(0, limit)
            .map(({ id, label, name, statistic, standing, planned, pValue, qValue, run }) => (
              <tr key={id}>
                <td>
                  <LinkButton onClick={() => openRuns(projectId, run)}>{label}</LinkButton> {name}
                  <Quiet>
                    {[t(`investigations.standing.${standing}`), statistic].filter(Boolean).join(' · ')}
                  </Quiet>
                  {planned && <Quiet>{t('investigations.planned', planned)}</Quiet>}
                </td>
                <td>{formatProbability(pValue)}</td>
                <td>{formatProbability(qValue)}</td>
              </tr>
            ))}
        </tbody>
      </table>
      {tests.length > limit && (
        <LinkButton onClick={() => setLimit(tests.length)}>
          {t('common.andMore', { count: tests.length - limit })}
        </LinkButton>
      )}
      <Hint>{t('investigations.testsHint')}</Hint>
    </>
  );
}
