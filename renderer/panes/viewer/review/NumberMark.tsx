import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { NumberSource, Review, ReviewedNumber } from '../../../../shared/domain/review.ts';
import { LinkButton } from '../../../ui/Button.tsx';
import { Fact, Facts } from '../../../ui/Facts.tsx';
import { Popover } from '../../../ui/Menu.tsx';
import { Badge, type Tone } from '../../../ui/Status.tsx';
import { openFile, openLiterature, openRuns } from '../../open.ts';
import { FindingActions, Message } from './Findings.tsx';
import styles from './Review.module.css';

const TONES: Record<string, Tone> = { error: 'danger', warning: 'warning' };
/** Beyond these, digits are the noise of binary fractions. */
const SHOWN_DIGITS = 12;

interface MarkProps {
  projectId: string;
  review: Review;
  number: ReviewedNumber;
}

/** A number in the text, which opens to where it comes from, or to what is wrong with it. */
export function NumberMark({ projectId, review, number }: MarkProps): ReactNode {
  const { t } = useTranslation();
  const [isOpen, setOpen] = useState(false);
  const { text, state, source } = number;
  const finding = review.findings.find(({ id }) => id === number.finding);
  const tone = TONES[finding?.severity ?? ''] ?? (state === 'traced' ? 'good' : 'neutral');
  const label = `${text}: ${t(`review.states.${state}`)}`;
  const trigger = (
    <button
      type="button"
      className={styles.number}
      data-tone={tone}
      data-finding={number.finding}
      aria-label={label}
      title={t(`review.states.${state}`)}
    >
      {text}
    </button>
  );
  return (
    <Popover trigger={trigger} label={label} open={isOpen} onOpenChange={setOpen}>
      <div className={styles.card}>
        <div>
          <Badge tone={tone}>{t(`review.states.${state}`)}</Badge>
        </div>
        {source && <SourceFacts projectId={projectId} source={source} onLeave={() => setOpen(false)} />}
        {finding && <Message finding={finding} />}
        {finding && <FindingActions projectId={projectId} document={review.path} finding={finding} />}
      </div>
    </Popover>
  );
}

function SourceFacts({
  projectId,
  source,
  onLeave,
}: {
  projectId: string;
  source: NumberSource;
  onLeave: () => void;
}): ReactNode {
  const { t } = useTranslation();
  const { kind, path, sha256, key, line, value, excerpt, run, work } = source;
  const link = (label: ReactNode, open: () => void): ReactNode => (
    <LinkButton
      onClick={() => {
        onLeave();
        open();
      }}
    >
      {label}
    </LinkButton>
  );
  return (
    <Facts>
      <Fact label={t('review.value')}>{Number(value.toPrecision(SHOWN_DIGITS))}</Fact>
      {work !== undefined && (
        <Fact label={t('review.work')}>{link(work, () => openLiterature(projectId, 'library'))}</Fact>
      )}
      {path !== undefined && (
        <Fact label={t('review.file')}>
          {link(path, () => openFile({ projectId, path, sha256 }, { anchor: line?.toString(), split: true }))}
        </Fact>
      )}
      <Fact label={t('review.where')}>
        {kind === 'log' ? t('review.inLog', { key }) : key}
        {excerpt && <code className={styles.excerpt}>{excerpt}</code>}
      </Fact>
      {run && (
        <Fact label={t('review.run')}>
          {link(<code>{run.command}</code>, () => openRuns(projectId, run.id))}
        </Fact>
      )}
    </Facts>
  );
}
