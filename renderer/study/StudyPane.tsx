import { useMutation, useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { PROSE_FILES, studyFile, type StudyStatus, type StudyTerms } from '../../shared/domain/study.ts';
import { queries } from '../host/queries.ts';
import { useRights } from '../host/rights.ts';
import type { PaneProps } from '../panes/pane-kind.ts';
import { Hint, Page, PageHeader, Section, Stack } from '../ui/Arrange.tsx';
import { Button, ButtonRow } from '../ui/Button.tsx';
import { Inline, ShortList } from '../ui/Facts.tsx';
import { Form } from '../ui/Field.tsx';
import { ErrorNote } from '../ui/Note.tsx';
import { Pending } from '../ui/Pending.tsx';
import { Badge } from '../ui/Status.tsx';
import { Actions } from './Actions.tsx';
import { Approvals } from './Approvals.tsx';
import { Artifacts, Findings } from './Findings.tsx';
import { Experiments } from './Experiments.tsx';
import { LoopSection } from './LoopSection.tsx';
import { FileLink } from './parts.tsx';
import { Records } from './Records.tsx';
import { Stages } from './Stages.tsx';
import styles from './Study.module.css';
import { TermsFields } from './TermsFields.tsx';

export default function StudyPane({ state: { projectId } }: PaneProps<{ projectId: string }>): ReactNode {
  const { t } = useTranslation();
  const query = useQuery(queries.study.get.queryOptions({ input: { projectId } }));
  if (!query.data) return <Pending query={query} fill />;
  const { status, audit, compute, experiments, artifacts, loop, counts, packets } = query.data;
  return (
    <Page>
      <ErrorNote error={query.error} onRetry={query.refetch} />
      {status ? <Heading projectId={projectId} status={status} /> : <Start projectId={projectId} />}
      <Approvals projectId={projectId} compute={compute} />
      {status && <Stages projectId={projectId} status={status} />}
      {status && <Findings audit={audit} />}
      {status && <Experiments projectId={projectId} experiments={experiments} />}
      {loop && <LoopSection projectId={projectId} loop={loop} />}
      {status && (
        <>
          <Artifacts projectId={projectId} artifacts={artifacts} />
          <Records projectId={projectId} counts={counts} />
          <Section title={t('study.files')}>
            <Inline>
              {PROSE_FILES.map((name) => (
                <FileLink key={name} projectId={projectId} path={studyFile(`${name}.md`)}>
                  {t(`study.prose.${name}`)}
                </FileLink>
              ))}
            </Inline>
            <ShortList items={packets} first={3}>
              {(path) => <FileLink projectId={projectId} path={path} />}
            </ShortList>
          </Section>
        </>
      )}
    </Page>
  );
}

function Heading({ projectId, status }: { projectId: string; status: StudyStatus }): ReactNode {
  const { t } = useTranslation();
  const { canOperate } = useRights();
  return (
    <Stack>
      <PageHeader title={status.title}>
        <Badge>{t(`study.profiles.${status.profile}`)}</Badge>
      </PageHeader>
      <p className={styles.question}>{status.question}</p>
      {canOperate && <Actions projectId={projectId} status={status} />}
    </Stack>
  );
}

function Start({ projectId }: { projectId: string }): ReactNode {
  const { t } = useTranslation();
  const { canOperate } = useRights();
  const [terms, setTerms] = useState<StudyTerms>({ title: '', question: '' });
  const start = useMutation(queries.study.set.mutationOptions());
  return (
    <Stack>
      <PageHeader title={t(canOperate ? 'study.new' : 'study.none')} />
      <Hint>{t('study.intro')}</Hint>
      {canOperate && (
        <Form onSubmit={() => start.mutate({ ...terms, projectId })}>
          <TermsFields terms={terms} onChange={setTerms} />
          <ErrorNote error={start.error} />
          <ButtonRow>
            <Button type="submit" variant="primary" busy={start.isPending}>
              {t('study.start')}
            </Button>
          </ButtonRow>
        </Form>
      )}
    </Stack>
  );
}
