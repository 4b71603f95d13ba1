import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { inWords } from '../../shared/domain/study-forms.ts';
import type { Deviation, Experiment } from '../../shared/domain/study.ts';
import { Section } from '../ui/Arrange.tsx';
import { ShortList } from '../ui/Facts.tsx';
import { formatMoment } from '../ui/format.ts';
import { Badge, type Tone } from '../ui/Status.tsx';
import { Detail, Entry, RunLink } from './parts.tsx';
import styles from './Study.module.css';
import { captionOf, translated } from './wording.ts';

const TONES: Record<string, Tone> = { open: 'neutral', preregistered: 'good' };

export function Experiments({
  projectId,
  experiments,
}: {
  projectId: string;
  experiments: Experiment[];
}): ReactNode {
  const { t } = useTranslation();
  if (experiments.length === 0) return null;
  return (
    <Section title={t('study.experiments')}>
      <ShortList items={experiments.toReversed()}>
        {({ objective, testOracle, acceptanceThreshold, registration, registered, deviations, results }) => (
          <Entry
            title={objective}
            badge={<Registration registration={registration} deviations={deviations} />}
          >
            <Detail>
              {testOracle} · {acceptanceThreshold}
            </Detail>
            <Detail>
              {t('study.entered', { time: formatMoment(registered.time) })}{' '}
              <code title={registered.hash}>{registered.hash.slice(0, 12)}</code>
            </Detail>
            {deviations.map((deviation, index) => (
              <DeviationNote key={index} deviation={deviation} />
            ))}
            <ShortList items={results}>
              {({ status, command, run }) => (
                <Detail>
                  <b>{captionOf(status)}</b> {command && <code>{command}</code>}{' '}
                  <RunLink projectId={projectId} run={run} />
                </Detail>
              )}
            </ShortList>
          </Entry>
        )}
      </ShortList>
    </Section>
  );
}

function Registration({
  registration,
  deviations,
}: Pick<Experiment, 'registration' | 'deviations'>): ReactNode {
  const { t } = useTranslation();
  const shown = registration === 'preregistered' && deviations.length > 0 ? 'deviated' : registration;
  return <Badge tone={TONES[shown] ?? 'warning'}>{t(`study.registrations.${shown}`)}</Badge>;
}

function DeviationNote({
  deviation: { field, planned, actual, time, run, reason },
}: {
  deviation: Deviation;
}): ReactNode {
  const { t } = useTranslation();
  const why = run ? t('study.runDeparted') : (reason ?? t('study.noReason'));
  return (
    <div className={styles.deviation}>
      <p>
        <b>{t('study.deviation', { field: translated(inWords(field)) })}</b> <del>{planned || '–'}</del> →{' '}
        <ins>{actual || '–'}</ins>
      </p>
      <p>
        {formatMoment(time)} · {why}
      </p>
    </div>
  );
}
