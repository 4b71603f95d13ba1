import { t } from 'i18next';
import { RotateCw } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Search, SourceStatus } from '../../../../../shared/domain/work.ts';
import { useRights } from '../../../../host/rights.ts';
import { Button, LinkButton } from '../../../../ui/Button.tsx';
import { Disclosure, ShortList } from '../../../../ui/Facts.tsx';
import { ProblemText } from '../../../../ui/Note.tsx';
import { Badge, type Tone } from '../../../../ui/Status.tsx';
import { Spinner } from '../../../../ui/Waiting.tsx';
import { openSettings } from '../../../open.ts';
import styles from './Search.module.css';
import { formatProblem } from '../../../../ui/format.ts';

const TONES: Record<SourceStatus['state'], Tone> = {
  pending: 'neutral',
  found: 'good',
  empty: 'neutral',
  failed: 'warning',
};

export function answerOf({ state, count, total }: SourceStatus, { kind }: Search): string {
  if (state === 'empty' && kind === 'lookup') return t('literature.status.lacks');
  if (state !== 'found') return t(`literature.status.${state}`);
  return total && total > count
    ? t('literature.status.some', { count, total })
    : t('common.number', { value: count });
}

/** The reasons are elsewhere, so that a source's answer does not push the results down. */
export function Statuses({ search }: { search: Search }): ReactNode {
  return (
    <ul className={styles.statuses} aria-label={t('literature.sources')}>
      {search.sources.map((status) => (
        <li key={status.source} title={status.problem ? formatProblem(status.problem) : undefined}>
          <span>{status.name}</span>
          <Badge tone={TONES[status.state]}>
            {status.state === 'pending' && <Spinner />}
            {answerOf(status, search)}
          </Badge>
        </li>
      ))}
    </ul>
  );
}

export function Failures({ search, onRetry }: { search: Search; onRetry?: () => void }): ReactNode {
  const { canOperate } = useRights();
  const failed = search.sources.flatMap(({ name, problem }) => (problem ? { name, problem } : []));
  if (failed.length === 0) return null;
  // bioRxiv is searched through Europe PMC, and so fails in the same words.
  const reasons = new Map(failed.map(({ problem }) => [problem.message, problem]));
  return (
    <div className={styles.failures}>
      <Disclosure
        key={search.outcome === 'couldNotAsk' ? 'alone' : 'withWorks'}
        label={t('literature.failed', { count: failed.length, name: failed[0]?.name })}
        startsOpen={search.outcome === 'couldNotAsk'}
      >
        <ShortList items={[...reasons.values()]}>{(problem) => <ProblemText problem={problem} />}</ShortList>
        {canOperate && (
          <LinkButton onClick={() => openSettings('sources')}>{t('literature.setUp')}</LinkButton>
        )}
      </Disclosure>
      {canOperate && (
        <Button icon={RotateCw} disabled={!onRetry} onClick={onRetry}>
          {t('literature.askAgain')}
        </Button>
      )}
    </div>
  );
}
