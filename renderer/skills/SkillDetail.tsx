import { useMutation, useQuery } from '@tanstack/react-query';
import { ArrowLeft } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import {
  abbreviate,
  revealHidden,
  SKILL_FILE,
  type SkillEntry,
  type SkillReview,
  type Trust,
} from '../../shared/domain/skill.ts';
import { api } from '../host/connection.ts';
import { queries } from '../host/queries.ts';
import { Hint, Section } from '../ui/Arrange.tsx';
import { Button, ButtonRow, LinkButton } from '../ui/Button.tsx';
import { Fact, Facts, Inline, Quiet, ShortList } from '../ui/Facts.tsx';
import { Select } from '../ui/Field.tsx';
import { takeFocus } from '../ui/focus.ts';
import { formatBytes } from '../ui/format.ts';
import { ErrorNote, ProblemNotes } from '../ui/Note.tsx';
import { Pending } from '../ui/Pending.tsx';
import { FileReader, type Place } from './FileReader.tsx';
import { Findings } from './Findings.tsx';
import { SkillBadges } from './SkillBadges.tsx';
import styles from './Skills.module.css';
import { type Reference, titleOf } from './standing.ts';

interface DetailProps {
  reference: Reference;
  onClose: () => void;
}

/** Where a skill is read, and where one from git is reviewed. */
export function SkillDetail({ reference, onClose }: DetailProps): ReactNode {
  const { t } = useTranslation();
  const review = useQuery(queries.skills.review.queryOptions({ input: reference, staleTime: 0 }));
  return (
    <div className={styles.detail}>
      <ButtonRow>
        {/* This page replaces the list, whose place and focus would otherwise linger. */}
        <Button ref={takeFocus} variant="quiet" icon={ArrowLeft} onClick={onClose}>
          {t('skills.detail.back')}
        </Button>
      </ButtonRow>
      {review.data && !review.error ? (
        <Review review={review.data} reference={reference} onClose={onClose} />
      ) : (
        <Pending query={review} />
      )}
    </div>
  );
}

function Review({ review, reference, onClose }: DetailProps & { review: SkillReview }): ReactNode {
  const { t } = useTranslation();
  const { entry, files, since } = review;
  const first =
    files.find(({ path }) => path === SKILL_FILE) ??
    files.find(({ path }) => /^readme/i.test(path)) ??
    files[0];
  const [place, setPlace] = useState<Place>({ path: first?.path ?? '' });
  const removed = since?.changes.filter(({ change }) => change === 'removed') ?? [];
  return (
    <>
      <div className={styles.title}>
        <h3>{titleOf(entry)}</h3>
        <SkillBadges entry={entry} />
      </div>
      {entry.description && <p className={styles.description}>{revealHidden(entry.description)}</p>}
      {entry.problem && <ProblemNotes tone="warning" problems={[entry.problem]} />}
      <Identity entry={entry} />
      {since && (
        <Section title={t('skills.detail.changes', { commit: abbreviate(since.commit) })}>
          <ShortList items={since.changes} first={20}>
            {({ path, change }) => (
              <Inline>
                <LinkButton onClick={() => setPlace({ path, asked: 'changes' })}>{path}</LinkButton>
                <Quiet>{t(`skills.detail.change.${change}`)}</Quiet>
              </Inline>
            )}
          </ShortList>
        </Section>
      )}
      {(entry.source || review.findings.length > 0) && <Findings scan={review} onShow={setPlace} />}
      {first && (
        <Section title={t('skills.detail.files', { count: files.length })}>
          <Select
            aria-label={t('skills.detail.file')}
            value={place.path}
            onChange={({ target }) => setPlace({ path: target.value })}
          >
            {files.map(({ path, size }) => (
              <option key={path} value={path}>{`${path} · ${formatBytes(size)}`}</option>
            ))}
            {removed.map(({ path }) => (
              <option key={path} value={path}>{`${path} · ${t('skills.detail.change.removed')}`}</option>
            ))}
          </Select>
          <FileReader reference={reference} place={place} findings={review.findings} onMove={setPlace} />
        </Section>
      )}
      {entry.source && review.verdict !== 'block' && <Decision entry={entry} onClose={onClose} />}
    </>
  );
}

function Identity({ entry: { source, revision, folder } }: { entry: SkillEntry }): ReactNode {
  const { t } = useTranslation();
  return (
    <Facts>
      {source && (
        <>
          <Fact label={t('skills.detail.from')}>{[source.url, source.path].filter(Boolean).join(' › ')}</Fact>
          <Fact label={t('skills.detail.commit')}>
            <code>{source.commit}</code>
          </Fact>
        </>
      )}
      <Fact label={t('skills.detail.revision')}>
        <code title={revision ?? ''}>{abbreviate(revision ?? '')}</code>
      </Fact>
      <Fact label={t('skills.detail.folder')}>{folder}</Fact>
    </Facts>
  );
}

function Decision({ entry, onClose }: { entry: SkillEntry; onClose: () => void }): ReactNode {
  const { t } = useTranslation();
  const { id, kind, trust, revision, problem } = entry;
  const decide = useMutation({
    mutationFn: (decided: Trust) => api.skills.decide({ id, revision: revision ?? '', trust: decided }),
    onSuccess: onClose,
  });
  const choice = (decided: Trust, label: string): ReactNode => (
    <Button
      variant={decided === 'approved' ? 'primary' : 'plain'}
      disabled={decide.isPending}
      onClick={() => decide.mutate(decided)}
    >
      {label}
    </Button>
  );
  const canApprove = trust !== 'approved' && !problem;
  return (
    <div className={styles.decision}>
      {canApprove && <Hint>{t(`skills.detail.meaning.${kind}`)}</Hint>}
      <ErrorNote error={decide.error} />
      <ButtonRow>
        {canApprove && choice('approved', t('skills.detail.approve'))}
        {trust === 'unreviewed' && choice('reviewed', t('skills.detail.markReviewed'))}
        {trust !== 'blocked' && choice('blocked', t('skills.detail.block'))}
      </ButtonRow>
    </div>
  );
}
