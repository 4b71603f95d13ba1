import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { Actor, Run } from '../../../../shared/domain/run.ts';
import type { Trace } from '../../../../shared/domain/trace.ts';
import { queries } from '../../../host/queries.ts';
import { LinkButton } from '../../../ui/Button.tsx';
import { formatDuration, formatMoment } from '../../../ui/format.ts';
import { ErrorNote, ProblemText } from '../../../ui/Note.tsx';
import { Badge } from '../../../ui/Status.tsx';
import { openChat, openFile } from '../../open.ts';
import styles from './MadeBy.module.css';

function Fact({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <>
      <dt>{label}</dt>
      <dd>{children}</dd>
    </>
  );
}

export function RunDetails({
  projectId,
  run,
  inputs,
}: {
  projectId: string;
  run: Run;
  inputs: Trace['inputs'];
}): ReactNode {
  const { t } = useTranslation();
  const duration = formatDuration(Date.parse(run.endedAt) - Date.parse(run.startedAt));
  const ending =
    run.exitCode === null
      ? t('madeBy.interrupted')
      : t(run.exitCode ? 'common.exit' : 'madeBy.succeeded', { code: run.exitCode });
  return (
    <>
      <Fact label={t('madeBy.command')}>
        <pre>{run.command}</pre>
      </Fact>
      <Fact label={t('madeBy.ran')}>
        {formatMoment(run.startedAt)} · {duration} · {ending}
      </Fact>
      {(['code', 'data'] as const).map((role) => (
        <Fact key={role} label={t(`madeBy.role.${role}`)}>
          {!inputs.some((input) => input.role === role) && (
            <span className={styles.quiet}>{t('madeBy.none')}</span>
          )}
          {inputs
            .filter((input) => input.role === role)
            .map(({ path, sha256, evidence, changed }) => (
              <div key={path} className={styles.input}>
                <LinkButton onClick={() => openFile({ projectId, path })}>{path}</LinkButton>
                <span className={styles.quiet}>{t(`madeBy.evidence.${evidence}`)}</span>
                {changed && <Badge tone="warning">{t('madeBy.changed')}</Badge>}
                {changed && (
                  <LinkButton onClick={() => openFile({ projectId, path, sha256 })}>
                    {t('madeBy.asItWas')}
                  </LinkButton>
                )}
              </div>
            ))}
        </Fact>
      ))}
      <Fact label={t('madeBy.log')}>
        <Log projectId={projectId} runId={run.id} />
      </Fact>
      {run.blindSpots.length > 0 && (
        <Fact label={t('madeBy.blindSpots')}>
          {run.blindSpots.map((problem) => (
            <p key={problem.message}>
              <ProblemText problem={problem} />
            </p>
          ))}
        </Fact>
      )}
    </>
  );
}

function Log(input: { projectId: string; runId: string }): ReactNode {
  const { t } = useTranslation();
  const [enabled, setEnabled] = useState(false);
  const { data, error, refetch } = useQuery(queries.runs.log.queryOptions({ input, enabled }));
  return (
    <details onToggle={() => setEnabled(true)}>
      <summary>{t('madeBy.showLog')}</summary>
      <ErrorNote error={error} onRetry={refetch} />
      {data && <pre>{data.text || t('madeBy.emptyLog')}</pre>}
    </details>
  );
}

export function AskedIn({ actor: { session, turn } }: { actor: Actor }): ReactNode {
  const { t } = useTranslation();
  const { data, error, refetch } = useQuery(
    queries.sessions.turn.queryOptions({ input: { sessionId: session, turnId: turn } }),
  );
  return (
    <Fact label={t('madeBy.asked')}>
      <ErrorNote error={error} onRetry={refetch} />
      {data && (
        <>
          <p className={styles.message}>{data.text}</p>
          <LinkButton title={data.sessionTitle} onClick={() => openChat(session, turn)}>
            {t('madeBy.showInChat')}
          </LinkButton>
        </>
      )}
    </Fact>
  );
}
