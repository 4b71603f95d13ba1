import { useQuery } from '@tanstack/react-query';
import { ArrowLeft } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { awaitsConfirmation, type InvestigationView } from '../../shared/domain/investigation.ts';
import work from '../agent/Work.module.css';
import { queries } from '../host/queries.ts';
import { useRights } from '../host/rights.ts';
import { Markdown } from '../markdown/Markdown.tsx';
import { Page, PageHeader, Section, Stack } from '../ui/Arrange.tsx';
import { Button } from '../ui/Button.tsx';
import { Disclosure } from '../ui/Facts.tsx';
import { ProblemNotes } from '../ui/Note.tsx';
import { Pending } from '../ui/Pending.tsx';
import { Board } from './Board.tsx';
import { Controls } from './Controls.tsx';
import styles from './Investigations.module.css';
import type { Reference } from './investigations.ts';
import { Outcome } from './Outcome.tsx';
import { Progress } from './Progress.tsx';
import { StateBadge } from './StateBadge.tsx';
import { TestTable } from './TestTable.tsx';
import { Timeline } from './Timeline.tsx';

/** The time goes on through a long command, of which no change is announced. */
const CLOCK_MS = 10_000;

export function InvestigationPage({
  reference,
  onLeave,
}: {
  reference: Reference;
  onLeave: () => void;
}): ReactNode {
  const { t } = useTranslation();
  const query = useQuery(
    queries.investigations.get.queryOptions({
      input: reference,
      refetchInterval: ({ state }) => (state.data?.currentTurn ? CLOCK_MS : false),
    }),
  );
  return (
    <Page>
      <div className={styles.back}>
        <Button variant="quiet" icon={ArrowLeft} onClick={onLeave}>
          {t('investigations.all')}
        </Button>
      </div>
      {query.data ? <Sections view={query.data} reference={reference} /> : <Pending query={query} />}
    </Page>
  );
}

function Sections({ view, reference }: { view: InvestigationView; reference: Reference }): ReactNode {
  const { t } = useTranslation();
  const { canOperate } = useRights();
  const { title, question, state, plan, notes } = view;
  const { projectId } = reference;
  const isCompleted = state === 'completed';
  const shownPlan = plan && <Markdown text={plan} projectId={projectId} />;
  return (
    <>
      <Stack>
        <PageHeader title={title}>
          <StateBadge state={state} />
        </PageHeader>
        {title !== question && <p className={work.question}>{question}</p>}
        <Progress view={view} />
        {!isCompleted && <ProblemNotes problems={notes} />}
      </Stack>
      {awaitsConfirmation(view) && <Section title={t('investigations.plan')}>{shownPlan}</Section>}
      {isCompleted ? (
        <Outcome view={view} reference={reference} />
      ) : (
        <Controls view={view} reference={reference} isReadOnly={!canOperate} />
      )}
      {plan && view.confirmed && (
        <Section title={t('investigations.timeline')}>
          <Disclosure label={t('investigations.plan')}>{shownPlan}</Disclosure>
          <Timeline view={view} reference={reference} />
        </Section>
      )}
      {view.hypotheses.length > 0 && (
        <Section title={t('investigations.hypotheses')}>
          <Board view={view} />
        </Section>
      )}
      {view.tests.length > 0 && (
        <Section title={t('investigations.tests', { count: view.tests.length })}>
          <TestTable tests={view.tests} projectId={projectId} />
        </Section>
      )}
    </>
  );
}
