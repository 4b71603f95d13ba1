import { useMutation } from '@tanstack/react-query';
import { CircleAlert, Info, TriangleAlert } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import {
  describePlace,
  MAX_REASON_LENGTH,
  type Review,
  type ReviewFinding,
  Severity,
} from '../../../../shared/domain/review.ts';
import { nameOf } from '../../../files/file-target.ts';
import { api } from '../../../host/connection.ts';
import { useRights } from '../../../host/rights.ts';
import { ActionDialog } from '../../../ui/ActionDialog.tsx';
import { Hint } from '../../../ui/Arrange.tsx';
import { LinkButton } from '../../../ui/Button.tsx';
import { Disclosure, Inline, Quiet, ShortList } from '../../../ui/Facts.tsx';
import { TextAreaField } from '../../../ui/Field.tsx';
import { ErrorNote, Sentence } from '../../../ui/Note.tsx';
import { addToDraft } from '../../chat/add-to-draft.ts';
import { openFile, openFileWith } from '../../open.ts';
import { passageOf } from './passages.ts';
import styles from './Review.module.css';
import { formatMoment } from '../../../ui/format.ts';

const ICONS = { error: CircleAlert, warning: TriangleAlert, note: Info };
const FIRST_FINDINGS = 50;

interface FindingsProps {
  projectId: string;
  review: Review;
  onShow: (finding: ReviewFinding) => void;
}

export function Findings({ projectId, review, onShow }: FindingsProps): ReactNode {
  const { t } = useTranslation();
  const { findings, dismissed, path } = review;
  const groups = Severity.options.map((severity) => ({
    severity,
    found: findings.filter((finding) => finding.severity === severity),
  }));
  const faults = findings.filter(({ severity }) => severity !== 'note');
  const counts = groups.flatMap(({ severity, found }) =>
    found.length > 0 ? t(`review.counts.${severity}`, { count: found.length }) : [],
  );
  return (
    <section className={styles.section} aria-label={t('review.findings')}>
      <header>
        <h3>{counts.join(', ') || t('review.noFindings')}</h3>
        {faults.length > 1 && (
          <AskToFix projectId={projectId} document={path} findings={faults} label={t('review.fixAll')} />
        )}
      </header>
      <Hint>{t('review.caveat')}</Hint>
      <ShortList items={groups.flatMap(({ found }) => found)} first={FIRST_FINDINGS}>
        {(finding) => (
          <Row projectId={projectId} finding={finding}>
            <FindingActions projectId={projectId} document={path} finding={finding}>
              {passageOf(review, finding) >= 0 && (
                <LinkButton onClick={() => onShow(finding)}>{t('review.show')}</LinkButton>
              )}
            </FindingActions>
          </Row>
        )}
      </ShortList>
      {dismissed.length > 0 && (
        <Disclosure label={t('review.dismissed', { count: dismissed.length })}>
          <ShortList items={dismissed} first={FIRST_FINDINGS}>
            {(finding) => (
              <Row projectId={projectId} finding={finding}>
                <Quiet title={formatMoment(finding.time)}>{t('review.dismissedBy', finding)}</Quiet>
                <Restore projectId={projectId} document={path} finding={finding} />
              </Row>
            )}
          </ShortList>
        </Disclosure>
      )}
    </section>
  );
}

export function Message({ finding }: { finding: ReviewFinding }): ReactNode {
  return (
    <p>
      <Sentence text={finding.message} />
    </p>
  );
}

function Row({
  projectId,
  finding,
  children,
}: {
  projectId: string;
  finding: ReviewFinding;
  children: ReactNode;
}): ReactNode {
  const { t } = useTranslation();
  const { severity, path, line, cell, page } = finding;
  const Icon = ICONS[severity];
  const part = cell ?? page;
  const open = (): void => {
    if (part === undefined) openFile({ projectId, path }, { anchor: String(line), split: true });
    else openFileWith(undefined, { projectId, path }, { anchor: String(part), split: true });
  };
  const place = (cell !== undefined && 'cell') || (page !== undefined && 'page') || 'line';
  return (
    <div className={styles.finding} data-severity={severity}>
      <Icon aria-label={t(`review.severity.${severity}`)} />
      <div>
        <LinkButton title={path} onClick={open}>
          {t(`review.place.${place}`, { name: nameOf(path), line, cell, page })}
        </LinkButton>
        <Message finding={finding} />
        {children}
      </div>
    </div>
  );
}

interface ActionProps {
  projectId: string;
  document: string;
  finding: ReviewFinding;
}

export function FindingActions({
  projectId,
  document,
  finding,
  children,
}: ActionProps & { children?: ReactNode }): ReactNode {
  const { t } = useTranslation();
  const { canOperate } = useRights();
  const [reason, setReason] = useState<string>();
  const dismiss = (): Promise<unknown> =>
    api.reviews.dismiss({
      projectId,
      path: document,
      findingId: finding.id,
      check: finding.check,
      reason: reason ?? '',
    });
  return (
    <div className={styles.actions}>
      <Inline>
        {children}
        {finding.severity !== 'note' && (
          <AskToFix projectId={projectId} document={document} findings={[finding]} label={t('review.fix')} />
        )}
        {canOperate && <LinkButton onClick={() => setReason('')}>{t('review.dismiss')}</LinkButton>}
      </Inline>
      {reason !== undefined && (
        <ActionDialog
          title={t('review.dismissTitle')}
          confirm={t('review.confirmDismiss')}
          disabled={reason.trim() === ''}
          action={dismiss}
          onClose={() => setReason(undefined)}
        >
          <Message finding={finding} />
          <TextAreaField
            label={t('review.reason')}
            value={reason}
            maxLength={MAX_REASON_LENGTH}
            onChange={(event) => setReason(event.target.value)}
          />
          <Hint>{t('review.reasonHint')}</Hint>
        </ActionDialog>
      )}
    </div>
  );
}

function AskToFix({
  projectId,
  document,
  findings,
  label,
}: Omit<ActionProps, 'finding'> & { findings: ReviewFinding[]; label: string }): ReactNode {
  const { t } = useTranslation();
  const { canOperate } = useRights();
  const list = findings
    .slice(0, FIRST_FINDINGS)
    .map((finding) => `- ${describePlace(finding)}: ${finding.message}`);
  const asking = useMutation({
    mutationFn: () =>
      addToDraft(projectId, [t('review.fixRequest', { path: document }), '', ...list].join('\n')),
  });
  return (
    <>
      {canOperate && <LinkButton onClick={() => asking.mutate()}>{label}</LinkButton>}
      <ErrorNote error={asking.error} />
    </>
  );
}

function Restore({ projectId, document, finding: { id, check } }: ActionProps): ReactNode {
  const { t } = useTranslation();
  const { canOperate } = useRights();
  const restoring = useMutation({
    mutationFn: () => api.reviews.restore({ projectId, path: document, findingId: id, check }),
  });
  return (
    <div className={styles.actions}>
      {canOperate && <LinkButton onClick={() => restoring.mutate()}>{t('review.restore')}</LinkButton>}
      <ErrorNote error={restoring.error} />
    </div>
  );
}
