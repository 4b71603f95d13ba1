import {
  Braces,
  Brain,
  FileText,
  FolderInput,
  Globe,
  Pencil,
  Search,
  Terminal,
  Trash,
  Wrench,
} from 'lucide-react';
import { type ReactNode, use } from 'react';
import { useTranslation } from 'react-i18next';
import type { ToolCall, TurnRun } from '../../../shared/domain/session-event.ts';
import { isInProject } from '../../files/file-target.ts';
import { LinkButton } from '../../ui/Button.tsx';
import { formatDuration } from '../../ui/format.ts';
import { Badge } from '../../ui/Status.tsx';
import { Spinner } from '../../ui/Waiting.tsx';
import { openFile } from '../open.ts';
import { ChatContext } from './chat-context.ts';
import { Diff } from './Diff.tsx';
import { Disclosure } from './Line.tsx';
import styles from './Rows.module.css';

const ICONS = {
  read: FileText,
  edit: Pencil,
  delete: Trash,
  move: FolderInput,
  search: Search,
  execute: Terminal,
  think: Brain,
  fetch: Globe,
  other: Wrench,
};
const PREVIEW_LINES = 5;

export function ToolCallView({ call, run }: { call: ToolCall; run?: TurnRun }): ReactNode {
  const { t } = useTranslation();
  const { projectId } = use(ChatContext);
  const { id, kind, command, changes, input } = call;
  const paths = changes?.map(({ path }) => path) ?? call.paths ?? [];
  const output = call.output?.trimEnd();
  const showsOutput = output && (kind === 'execute' || call.status === 'failed');
  return (
    <div className={kind === 'execute' || kind === 'edit' ? styles.card : undefined}>
      <Disclosure
        id={id}
        icon={ICONS[kind]}
        verb={t(`chat.tool.${kind}`)}
        target={command ? <code>{command}</code> : paths.join(', ') || call.title}
        facts={<Facts call={call} run={run} />}
        preview={
          showsOutput && (
            <pre className={styles.output}>{output.split('\n').slice(-PREVIEW_LINES).join('\n')}</pre>
          )
        }
      >
        {command ? (
          <pre className={styles.output}>{command}</pre>
        ) : (
          paths.filter(isInProject).map((path) => (
            <LinkButton key={path} onClick={() => openFile({ projectId, path })}>
              {path}
            </LinkButton>
          ))
        )}
        {changes?.map((change) => (
          <Diff key={change.path} change={change} />
        ))}
        {output && <pre className={styles.output}>{output}</pre>}
        {input && (
          <Disclosure id={`${id} input`} icon={Braces} verb={t('chat.rawInput')}>
            <pre className={styles.output}>{input}</pre>
          </Disclosure>
        )}
      </Disclosure>
    </div>
  );
}

function Facts({ call: { status, changes, exitCode }, run }: { call: ToolCall; run?: TurnRun }): ReactNode {
  const { t } = useTranslation();
  const code = exitCode ?? run?.exitCode;
  const total = (side: 'added' | 'removed'): number =>
    changes?.reduce((sum, change) => sum + change[side], 0) ?? 0;
  return (
    <>
      {total('added') > 0 && <span className={styles.added}>+{total('added')}</span>}
      {total('removed') > 0 && <span className={styles.removed}>−{total('removed')}</span>}
      {run && formatDuration(run.durationMs)}
      {status === 'running' && <Spinner />}
      {status === 'cancelled' && <Badge>{t('chat.cancelled')}</Badge>}
      {(code || status === 'failed') && (
        <Badge tone="danger">{code ? t('common.exit', { code }) : t('activity.failed')}</Badge>
      )}
    </>
  );
}
