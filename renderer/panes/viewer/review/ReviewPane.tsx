import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { Globe } from 'lucide-react';
import { type ReactNode, useRef, useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { Review, ReviewFinding } from '../../../../shared/domain/review.ts';
import type { FileTarget } from '../../../files/file-target.ts';
import { queries } from '../../../host/queries.ts';
import { useRights } from '../../../host/rights.ts';
import { Button } from '../../../ui/Button.tsx';
import { prefersStillness } from '../../../ui/device.ts';
import { ErrorNote } from '../../../ui/Note.tsx';
import { Pending } from '../../../ui/Pending.tsx';
import { Spinner } from '../../../ui/Waiting.tsx';
import type { PaneProps } from '../../pane-kind.ts';
import { Scroller } from '../documents/Scroller.tsx';
import { Findings } from './Findings.tsx';
import { Opinion } from './Opinion.tsx';
import { passageOf } from './passages.ts';
import { ReviewedText } from './ReviewedText.tsx';
import styles from './Review.module.css';

export default function ReviewPane({
  paneId,
  state,
}: PaneProps<FileTarget & { opinion?: unknown }>): ReactNode {
  const { t } = useTranslation();
  const { projectId, path } = state;
  const { canOperate } = useRights();
  // Not kept with the pane, so that opening a window asks no service.
  const [isOnline, setOnline] = useState(false);
  const method = isOnline ? queries.reviews.online : queries.reviews.offline;
  const query = useQuery(
    method.queryOptions({ input: { projectId, path }, placeholderData: keepPreviousData }),
  );
  const text = useRef<HTMLDivElement>(null);
  const review = query.data;
  if (!review) return <Pending query={query} fill />;

  const show = (finding: ReviewFinding): void => {
    const index = passageOf(review, finding);
    const target =
      text.current?.querySelector(`[data-finding="${finding.id}"]`) ??
      text.current?.querySelector(`[data-passage="${index}"]`);
    target?.scrollIntoView({ block: 'center' });
    const easing = prefersStillness() ? 'step-end' : 'linear';
    target?.animate({ backgroundColor: ['var(--match-shown)', 'transparent'] }, { duration: 1500, easing });
  };
  const hasText = review.passages.length + review.figures.length > 0;
  const cites = review.citations > 0 || review.findings.some(({ check }) => check.startsWith('citation'));
  return (
    <div className={styles.pane}>
      <div className={styles.bar}>
        <output className={styles.summary}>
          <Summary review={review} />
        </output>
        {query.isFetching && <Spinner />}
        {canOperate && cites && (
          <Button
            variant="quiet"
            icon={Globe}
            aria-pressed={isOnline}
            title={t('review.lookUpHint')}
            onClick={() => setOnline(!isOnline)}
          >
            {t('review.lookUp')}
          </Button>
        )}
      </div>
      <div className={styles.columns} data-has-text={hasText}>
        {hasText && (
          <Scroller ref={text} label={t('review.text')} className={styles.text}>
            <ReviewedText projectId={projectId} review={review} />
          </Scroller>
        )}
        <div className={styles.side}>
          <ErrorNote error={query.error} onRetry={query.refetch} />
          <Findings projectId={projectId} review={review} onShow={show} />
          <Opinion paneId={paneId} file={{ projectId, path }} saved={state.opinion} />
        </div>
      </div>
    </div>
  );
}

function Summary({ review: { numbers, figures, citations, offline } }: { review: Review }): ReactNode {
  const { t } = useTranslation();
  const traced = numbers.filter(({ finding }) => !finding).length;
  const current = figures.filter(({ state }) => state === 'current').length;
  return [
    numbers.length > 0 && t('review.numbersTraced', { traced, count: numbers.length }),
    figures.length > 0 && t('review.figuresCurrent', { current, count: figures.length }),
    citations > 0 && t(offline ? 'review.citedOffline' : 'review.cited', { count: citations }),
  ]
    .filter(Boolean)
    .join(' · ');
}
