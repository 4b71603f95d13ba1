import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { Finding, InvestigationView, Iteration } from '../../shared/domain/investigation.ts';
import { useText } from '../files/content.ts';
import type { FileTarget } from '../files/file-target.ts';
import { isImage } from '../files/file-types.ts';
import { queries } from '../host/queries.ts';
import { openChat } from '../panes/open.ts';
import { RunFacts } from '../provenance/RunFacts.tsx';
import { Stack } from '../ui/Arrange.tsx';
import { LinkButton } from '../ui/Button.tsx';
import { Disclosure, Fact, Facts, ShortList } from '../ui/Facts.tsx';
import { ErrorNote, ProblemNotes, ProblemText } from '../ui/Note.tsx';
import { Pending } from '../ui/Pending.tsx';
import { Figures } from './Figures.tsx';
import { FindingCard } from './FindingCard.tsx';
import styles from './Investigations.module.css';
import type { Reference } from './investigations.ts';

const SCRIPTS_SHOWN = 3;

interface DetailsProps {
  view: InvestigationView;
  reference: Reference;
  iteration: Iteration;
  findings: Finding[];
}

export function IterationDetails({ view, reference, iteration, findings }: DetailsProps): ReactNode {
  const { t } = useTranslation();
  const { number, summary, notices, refusals, turns } = iteration;
  const { projectId } = reference;
  const work = useQuery(queries.investigations.work.queryOptions({ input: { ...reference, number } }));
  const { runs = [], searches = [] } = work.data ?? {};
  const inFindings = new Set(findings.flatMap(({ figures }) => figures.map(({ path }) => path)));
  const drawn = new Map(runs.flatMap(({ outputs }) => outputs).map((output) => [output.path, output]));
  const figures = [...drawn.values()].filter(({ path }) => isImage(path) && !inFindings.has(path));
  const attempts = turns.filter(({ sessionId }, index) => sessionId !== turns[index - 1]?.sessionId);
  return (
    <div className={styles.details}>
      <Stack>
        {summary && <p className={styles.words}>{summary}</p>}
        <ProblemNotes problems={notices} tone="warning" />
        {findings.map((finding) => (
          <FindingCard key={finding.id} finding={finding} view={view} projectId={projectId} />
        ))}
        <Figures figures={figures} projectId={projectId} />
        <ErrorNote error={work.error} onRetry={work.refetch} />
        <Facts>
          {runs.length > 0 && (
            <Fact label={t('investigations.code')}>
              <ShortList items={runs}>
                {({ id, command, exitCode }) => (
                  <div className={styles.command}>
                    <Disclosure
                      label={exitCode === 0 ? command : t('investigations.failedCommand', { command })}
                    >
                      <RunDetails projectId={projectId} runId={id} />
                    </Disclosure>
                  </div>
                )}
              </ShortList>
            </Fact>
          )}
          {searches.length > 0 && (
            <Fact label={t('investigations.searched')}>
              <ShortList items={searches}>{(query) => query}</ShortList>
            </Fact>
          )}
          {refusals.length > 0 && (
            <Fact label={t('investigations.refused')}>
              <ShortList items={refusals}>{(problem) => <ProblemText problem={problem} />}</ShortList>
            </Fact>
          )}
          <Fact label={t('investigations.transcript')}>
            <ShortList items={attempts.map((turn, index) => ({ ...turn, index }))}>
              {({ sessionId, turnId, index }) => (
                <LinkButton onClick={() => openChat(sessionId, turnId)}>
                  {t(index === 0 ? 'investigations.openTranscript' : 'investigations.openResumed')}
                </LinkButton>
              )}
            </ShortList>
          </Fact>
        </Facts>
      </Stack>
    </div>
  );
}

function RunDetails({ projectId, runId }: { projectId: string; runId: string }): ReactNode {
  const query = useQuery(queries.runs.get.queryOptions({ input: { projectId, runId } }));
  const run = query.data;
  if (!run) return <Pending query={query} />;
  const scripts = run.inputs.filter(({ role }) => role === 'code').slice(0, SCRIPTS_SHOWN);
  return (
    <Stack>
      {scripts.map(({ path, sha256 }) => (
        <Script key={path} projectId={projectId} path={path} sha256={sha256} />
      ))}
      <Facts>
        <RunFacts projectId={projectId} run={run} logOpen />
      </Facts>
    </Stack>
  );
}

/** As it was when it ran. */
function Script(file: FileTarget): ReactNode {
  const { content, error } = useText(file);
  return content ? <pre className={styles.script}>{content.text}</pre> : <ErrorNote error={error} />;
}
