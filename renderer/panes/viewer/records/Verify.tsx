import { useMutation } from '@tanstack/react-query';
import { ShieldCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { Verification } from '../../../../shared/domain/storage.ts';
import { queries } from '../../../host/queries.ts';
import { Hint, Section } from '../../../ui/Arrange.tsx';
import { Button, ButtonRow } from '../../../ui/Button.tsx';
import { CopyButton } from '../../../ui/CopyButton.tsx';
import { Inline, Quiet, ShortList } from '../../../ui/Facts.tsx';
import { ErrorNote, Note, ProblemNotes, ProblemText } from '../../../ui/Note.tsx';

export function Verify({ projectId }: { projectId: string }): ReactNode {
  const { t } = useTranslation();
  const verify = useMutation(queries.provenance.verify.mutationOptions());
  return (
    <Section title={t('verify.title')}>
      <Hint>{t('verify.hint')}</Hint>
      <ButtonRow>
        <Button icon={ShieldCheck} busy={verify.isPending} onClick={() => verify.mutate({ projectId })}>
          {t(verify.isPending ? 'verify.doing' : 'verify.action')}
        </Button>
      </ButtonRow>
      <ErrorNote error={verify.error} />
      {verify.data && <Findings {...verify.data} />}
    </Section>
  );
}

function Findings({ ok, heads, problems, notes, records, objects }: Verification): ReactNode {
  const { t } = useTranslation();
  const ledgers = Object.entries(heads);
  const checked = t('verify.checked', {
    records: t('verify.records', { count: records }),
    objects: t('storage.copies', { count: objects }),
  });
  return (
    <>
      <Note tone={ok ? 'good' : 'danger'}>
        <p>
          {ok ? t('verify.whole') : t('verify.damaged', { count: problems.length })} {checked}
        </p>
        {!ok && <ShortList items={problems}>{(problem) => <ProblemText problem={problem} />}</ShortList>}
      </Note>
      <ProblemNotes problems={notes} />
      {ledgers.length > 0 && (
        <>
          <Hint>{t('verify.headsHint')}</Hint>
          <ShortList items={ledgers}>
            {([ledger, head]) => (
              <Inline>
                <code>{head}</code>
                <Quiet>{ledger}</Quiet>
              </Inline>
            )}
          </ShortList>
          <ButtonRow>
            <CopyButton
              label={t('verify.copy', { count: ledgers.length })}
              text={ledgers.map(([ledger, head]) => `${head}  ${ledger}`).join('\n')}
            />
          </ButtonRow>
        </>
      )}
    </>
  );
}
