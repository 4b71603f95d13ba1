import { useMutation } from '@tanstack/react-query';
import { Fragment, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { ApprovalRequest } from '../../../shared/domain/session-event.ts';
import { queries } from '../../host/queries.ts';
import { summonFocused } from '../../layout/commands.ts';
import { connectorToolOf, questionOf, titleOfRequest } from '../../sessions/approval-words.ts';
import { Button, ButtonRow } from '../../ui/Button.tsx';
import { ErrorNote } from '../../ui/Note.tsx';
import { Badge } from '../../ui/Status.tsx';
import styles from './Chat.module.css';
import { Diff } from './Diff.tsx';

function ConnectorCall({ tool, input }: { tool: string; input: string }): ReactNode {
  return (
    <>
      <p>{tool}</p>
      {input && <pre className={styles.command}>{input}</pre>}
    </>
  );
}

export function ApprovalCard({ request, queued }: { request: ApprovalRequest; queued: number }): ReactNode {
  const { t } = useTranslation();
  const answer = useMutation(queries.approvals.answer.mutationOptions());
  const { id, command, changes, title, outside, permits = [] } = request;
  const tool = connectorToolOf(request);
  return (
    <section className={styles.approval} aria-label={t('activity.waiting')}>
      <header>
        <span>{questionOf(request)}</span>
        {request.fromSubagent && <Badge>{t('approval.subagent')}</Badge>}
        {queued > 1 && <Badge>{t('approval.position', { total: queued })}</Badge>}
      </header>
      {/* oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- It scrolls. */}
      <div className={styles.subject} tabIndex={0}>
        {outside?.map((folder) => (
          <p key={folder}>{folder}</p>
        ))}
        {command && <pre className={styles.command}>{command}</pre>}
        {changes?.map((change) => (
          <Fragment key={change.path}>
            <p>{change.path}</p>
            <Diff change={change} />
          </Fragment>
        ))}
        {tool && <ConnectorCall tool={tool} input={title.slice(tool.length + 1)} />}
        {!tool && !outside && !command && !changes?.length && (
          <p className={styles.action}>{titleOfRequest(request)}</p>
        )}
      </div>
      <ErrorNote error={answer.error} />
      <ButtonRow>
        {request.decisions.map((decision) => (
          <Button
            key={decision}
            variant={decision === 'once' ? 'primary' : 'plain'}
            disabled={answer.isPending || answer.isSuccess}
            aria-describedby={decision === 'always' ? `${id}-permits` : undefined}
            onClick={({ detail: clicks }) => {
              // The next request appears in the same place, and must not get the second half of a double click.
              if (clicks > 1) return;
              answer.mutate({ approvalId: id, decision });
              // This button is about to go, and would take the keyboard with it.
              summonFocused();
            }}
          >
            {t(`approval.decision.${decision}`)}
          </Button>
        ))}
      </ButtonRow>
      {request.decisions.includes('always') && permits.length > 0 && (
        <p id={`${id}-permits`} className={styles.permits}>
          {t('approval.permits.lead')}{' '}
          {permits.map(({ kind, subject }, index) => (
            <Fragment key={`${kind} ${subject}`}>
              {index > 0 && '; '}
              {t(kind === 'connector' ? 'connectors.permit' : `approval.permits.${kind}`)}{' '}
              {kind !== 'edits' && kind !== 'command' && <code>{subject}</code>}
            </Fragment>
          ))}
        </p>
      )}
    </section>
  );
}
