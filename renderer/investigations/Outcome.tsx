import { useMutation } from '@tanstack/react-query';
import { FileText, MessageSquare } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { InvestigationView } from '../../shared/domain/investigation.ts';
import { queries } from '../host/queries.ts';
import { useRights } from '../host/rights.ts';
import { openChat, openFile } from '../panes/open.ts';
import { Hint, Section } from '../ui/Arrange.tsx';
import { Button, ButtonRow } from '../ui/Button.tsx';
import { ShortList } from '../ui/Facts.tsx';
import { ErrorNote, Note, ProblemNotes } from '../ui/Note.tsx';
import styles from './Investigations.module.css';
import type { Reference } from './investigations.ts';

export function Outcome({ view, reference }: { view: InvestigationView; reference: Reference }): ReactNode {
  const { t } = useTranslation();
  const { canOperate } = useRights();
  const { narrative, stopReason, report, pdf, unresolved, notes } = view;
  const { projectId } = reference;
  const followUp = useMutation(
    queries.investigations.followUp.mutationOptions({ onSuccess: ({ id }) => openChat(id) }),
  );
  return (
    <Section title={t('investigations.answer')}>
      {narrative && <p className={styles.words}>{narrative.answer}</p>}
      {stopReason && <Hint>{t(`investigations.stopped.${stopReason}`)}</Hint>}
      {unresolved.length > 0 && (
        <Note tone="warning">
          <p>{t('investigations.unresolved')}</p>
          <ShortList items={unresolved}>{(item) => item}</ShortList>
        </Note>
      )}
      <ButtonRow>
        {pdf && (
          <Button variant="primary" icon={FileText} onClick={() => openFile({ projectId, path: pdf })}>
            {t('investigations.openPdf')}
          </Button>
        )}
        {report && (
          <Button onClick={() => openFile({ projectId, path: report })}>
            {t('investigations.openMarkdown')}
          </Button>
        )}
        {canOperate && (
          <Button icon={MessageSquare} busy={followUp.isPending} onClick={() => followUp.mutate(reference)}>
            {t('investigations.followUp')}
          </Button>
        )}
      </ButtonRow>
      <ErrorNote error={followUp.error} />
      <ProblemNotes problems={notes.filter(({ code }) => code !== 'costNotReported')} />
    </Section>
  );
}
