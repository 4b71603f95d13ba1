import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { Run } from '../../shared/domain/run.ts';
import type { Trace } from '../../shared/domain/trace.ts';
import { RemoteFact } from '../compute/RemoteFact.tsx';
import { Disclosure, Fact, Quiet, ShortList } from '../ui/Facts.tsx';
import { formatMoment, formatSpan } from '../ui/format.ts';
import { ProblemText } from '../ui/Note.tsx';
import { Environment } from './Environment.tsx';
import { NotebookFacts } from './NotebookFacts.tsx';
import { RunInputs, RunOutputs } from './RunFiles.tsx';
import { RunLog } from './RunLog.tsx';

interface RunFactsProps {
  projectId: string;
  run: Run;
  /** The inputs, compared with the present files. Without it, files open as the run knew them. */
  compared?: Trace['inputs'];
  logOpen?: boolean;
}

/** The whole record of a run, as rows of `Facts`. */
export function RunFacts({ projectId, run, compared, logOpen }: RunFactsProps): ReactNode {
  const { t } = useTranslation();
  const ending =
    run.exitCode === null
      ? t('run.interrupted')
      : t(run.exitCode ? 'common.exit' : 'run.succeeded', { code: run.exitCode });
  return (
    <>
      {run.notebook?.life && <NotebookFacts projectId={projectId} notebook={run.notebook} />}
      <Fact label={t(run.notebook?.life ? 'run.cell' : 'run.command')}>
        <pre>{run.command}</pre>
        {run.folder && <Quiet>{t('run.inFolder', { folder: run.folder })}</Quiet>}
        {run.masked && <Quiet>{t('run.masked')}</Quiet>}
      </Fact>
      <Fact label={t('run.ran')}>
        {[formatMoment(run.startedAt), formatSpan(run.startedAt, run.endedAt), ending].join(' · ')}
        {run.importedFrom && <Quiet>{t('run.imported', { source: run.importedFrom })}</Quiet>}
      </Fact>
      {run.remote && <RemoteFact projectId={projectId} remote={run.remote} />}
      <RunInputs projectId={projectId} run={run} compared={compared} />
      <RunOutputs projectId={projectId} run={run} asRecorded={!compared} />
      {run.blindSpots.length > 0 && (
        <Fact label={t('run.blindSpots')}>
          <ShortList items={run.blindSpots}>{(problem) => <ProblemText problem={problem} />}</ShortList>
        </Fact>
      )}
      {run.environment && (
        <Fact label={t('environment.title')}>
          <Environment
            environment={run.environment}
            machine={run.remote?.node ?? run.machine?.name}
            variables={run.variables}
          />
        </Fact>
      )}
      <Fact label={t('run.log')}>
        <Disclosure label={t('run.printed')} startsOpen={logOpen}>
          <RunLog projectId={projectId} runId={run.id} />
        </Disclosure>
      </Fact>
    </>
  );
}
