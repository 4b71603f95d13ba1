import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { type HandOver, studyFile, type StudyStatus, type StudyTerms } from '../../shared/domain/study.ts';
import { api } from '../host/connection.ts';
import { openFile } from '../panes/open.ts';
import { ActionDialog } from '../ui/ActionDialog.tsx';
import { Button, ButtonRow } from '../ui/Button.tsx';
import { formatList } from '../ui/format.ts';
import { ErrorNote, Note } from '../ui/Note.tsx';
import { ForkDialog } from './ForkDialog.tsx';
import { FileLink } from './parts.tsx';
import { TermsFields } from './TermsFields.tsx';

const ACTIONS = ['handOff', 'audit', 'portal', 'resume'] as const;

export function Actions({ projectId, status }: { projectId: string; status: StudyStatus }): ReactNode {
  const { t } = useTranslation();
  const [terms, setTerms] = useState<StudyTerms>();
  const [isForking, setForking] = useState(false);
  const act = useMutation({
    async mutationFn(action: (typeof ACTIONS)[number]): Promise<ReactNode> {
      if (action === 'handOff') {
        return <Outcome projectId={projectId} result={await api.study.handOff({ projectId })} />;
      }
      if (action !== 'audit') {
        openFile({ projectId, ...(await api.study[action]({ projectId })) });
        return null;
      }
      const { ok, counts } = await api.study.audit({ projectId });
      return (
        <Note tone={ok ? 'good' : 'warning'}>
          <p>
            {ok ? t('study.nothingBlocks') : t('study.blockers', { count: counts.critical + counts.major })}{' '}
            <FileLink projectId={projectId} path={studyFile('AUDIT.md')}>
              {t('study.openAudit')}
            </FileLink>
          </p>
        </Note>
      );
    },
  });
  return (
    <>
      <ButtonRow>
        {ACTIONS.map((action) => (
          <Button
            key={action}
            variant={action === 'handOff' ? 'primary' : 'plain'}
            busy={act.isPending && act.variables === action}
            disabled={act.isPending}
            onClick={() => act.mutate(action)}
          >
            {t(`study.actions.${action}`)}
          </Button>
        ))}
        <Button variant="quiet" onClick={() => setTerms(status)}>
          {t('study.actions.change')}
        </Button>
        <Button variant="quiet" onClick={() => setForking(true)}>
          {t('study.actions.fork')}
        </Button>
      </ButtonRow>
      {isForking && <ForkDialog projectId={projectId} onClose={() => setForking(false)} />}
      {act.data}
      <ErrorNote error={act.error} />
      {terms && (
        <ActionDialog
          title={t('study.change')}
          confirm={t('study.save')}
          action={() => api.study.set({ ...terms, projectId })}
          onClose={() => setTerms(undefined)}
        >
          <TermsFields terms={terms} onChange={setTerms} />
        </ActionDialog>
      )}
    </>
  );
}

function Outcome({ projectId, result }: { projectId: string; result: HandOver }): ReactNode {
  const { t } = useTranslation();
  const { draft, packet, gaps, counts } = result;
  const count = counts.critical + counts.major;
  const sentences = [
    t(draft ? 'study.draft' : 'study.handedOff'),
    count > 0 && t('study.blockers', { count }),
    gaps.length > 0 &&
      t('study.gaps', { stages: formatList(gaps.map((stage) => t(`study.stages.${stage}`))) }),
  ];
  return (
    <Note tone={draft ? 'warning' : 'good'}>
      <p>
        {sentences.filter(Boolean).join(' ')}{' '}
        <FileLink projectId={projectId} path={packet}>
          {t('study.openPacket')}
        </FileLink>
      </p>
    </Note>
  );
}
