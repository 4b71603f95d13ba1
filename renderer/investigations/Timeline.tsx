import { ChevronRight } from 'lucide-react';
import { Fragment, type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { InvestigationView, Iteration } from '../../shared/domain/investigation.ts';
import { Quiet } from '../ui/Facts.tsx';
import { formatSpan } from '../ui/format.ts';
import { Badge } from '../ui/Status.tsx';
import styles from './Investigations.module.css';
import type { Reference } from './investigations.ts';
import { IterationDetails } from './IterationDetails.tsx';

interface Shown {
  view: InvestigationView;
  reference: Reference;
}

export function Timeline({ view, reference }: Shown): ReactNode {
  const { t } = useTranslation();
  const feedbackAfter = (number: number): ReactNode =>
    view.feedback
      .filter(({ afterIteration }) => afterIteration === number)
      .map(({ text, time, isHeard }) => (
        <li key={time} className={styles.feedback}>
          <Quiet>{t(isHeard ? 'investigations.yourFeedback' : 'investigations.feedbackWaits')}</Quiet>
          <p className={styles.words}>{text}</p>
        </li>
      ));
  return (
    <ol className={styles.timeline}>
      {feedbackAfter(0)}
      {view.iterations.map((iteration) => (
        <Fragment key={iteration.number}>
          <Step view={view} reference={reference} iteration={iteration} />
          {feedbackAfter(iteration.number)}
        </Fragment>
      ))}
    </ol>
  );
}

function Step({ view, reference, iteration }: Shown & { iteration: Iteration }): ReactNode {
  const { t } = useTranslation();
  const [isOpen, setOpen] = useState(false);
  const { number, state, headline, refusals, startedAt, endedAt } = iteration;
  const findings = view.findings.filter((finding) => finding.iteration === number);
  const tests = view.tests.filter((test) => test.iteration === number);
  const facts = [
    findings.length > 0 && t('investigations.findingCount', { count: findings.length }),
    tests.length > 0 && t('investigations.tests', { count: tests.length }),
    refusals.length > 0 && t('investigations.refusalCount', { count: refusals.length }),
    endedAt && formatSpan(startedAt, endedAt),
  ];
  return (
    <li>
      <button type="button" className={styles.step} aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
        <span className={styles.number} data-state={state}>
          {number}
        </span>
        <span className={styles.headline}>
          {headline || t('investigations.iteration', { number })}{' '}
          {state !== 'done' && (
            <Badge tone={state === 'failed' ? 'danger' : 'neutral'}>
              {t(`investigations.iterationState.${state}`)}
            </Badge>
          )}
          <Quiet>{facts.filter(Boolean).join(' · ')}</Quiet>
        </span>
        <ChevronRight />
      </button>
      {isOpen && (
        <IterationDetails view={view} reference={reference} iteration={iteration} findings={findings} />
      )}
    </li>
  );
}
