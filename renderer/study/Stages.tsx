import { Circle, CircleCheck, CircleDotDashed, CircleMinus } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { StudyStatus } from '../../shared/domain/study.ts';
import { Hint, Section } from '../ui/Arrange.tsx';
import { Sentence } from '../ui/Note.tsx';
import { FileLink } from './parts.tsx';
import styles from './Study.module.css';

const ICONS = {
  ready: CircleCheck,
  'in-progress': CircleDotDashed,
  'not-started': Circle,
  'not-requested': CircleMinus,
};
const PROSE_FILE = /`(study\/\w+\.md)`/;

export function Stages({
  projectId,
  status: { stages, coverage, next },
}: {
  projectId: string;
  status: StudyStatus;
}): ReactNode {
  const { t } = useTranslation();
  return (
    <>
      <Section title={t('study.stagesTitle')}>
        <ul className={styles.stages}>
          {stages.map(({ name, state, required }) => {
            const Icon = ICONS[state];
            const isAdaptive = !required && state === 'not-started';
            return (
              <li key={name} data-state={state} data-required={required}>
                <Icon />
                <span>{t(`study.stages.${name}`)}</span>
                <span>{t(isAdaptive ? 'study.ifNeeded' : `study.states.${state}`)}</span>
              </li>
            );
          })}
        </ul>
        <Hint>{t('study.coverage', coverage)}</Hint>
      </Section>
      {next.length > 0 && (
        <Section title={t('study.next')}>
          <ol className={styles.next}>
            {next.map(({ stage, action }) => (
              <li key={stage}>
                {action
                  .split(PROSE_FILE)
                  .map((part, index) =>
                    index % 2 ? (
                      <FileLink key={index} projectId={projectId} path={part} />
                    ) : (
                      <Sentence key={index} text={part} />
                    ),
                  )}
              </li>
            ))}
          </ol>
        </Section>
      )}
    </>
  );
}
