import {
  Brain,
  Circle,
  CircleCheck,
  CircleDot,
  CircleStop,
  Layers,
  ShieldCheck,
  ShieldQuestionMark,
  ShieldX,
} from 'lucide-react';
import { memo, type ReactNode, use } from 'react';
import { useTranslation } from 'react-i18next';
import { pendingRequestsOf, type Turn, type TurnItem } from '../../../shared/domain/transcript.ts';
import { Markdown } from '../../markdown/Markdown.tsx';
import { ModelRemedy } from '../../models/ModelsDialog.tsx';
import { classes } from '../../ui/classes.ts';
import { Note, ProblemNote, ProblemText } from '../../ui/Note.tsx';
import { Spinner } from '../../ui/Waiting.tsx';
import { ChatContext } from './chat-context.ts';
import { Disclosure, Line } from './Line.tsx';
import { ProducedFiles } from './ProducedFiles.tsx';
import styles from './Rows.module.css';
import { countCalls, type Row } from './rows.ts';
import { ToolCallView } from './ToolCallView.tsx';

const STEP_ICONS = { pending: Circle, in_progress: CircleDot, completed: CircleCheck };
const APPROVAL_ICONS = {
  pending: ShieldQuestionMark,
  once: ShieldCheck,
  always: ShieldCheck,
  unattended: ShieldCheck,
  deny: ShieldX,
  cancelled: ShieldX,
  expired: ShieldX,
};

interface RowProps {
  row: Row;
  highlighted?: boolean;
  onRetry: (text: string) => void;
}

export const RowView = memo(function RowView({ row, highlighted, onRetry }: RowProps) {
  return (
    <div className={styles.row} data-type={row.type} data-highlighted={highlighted}>
      <RowContent row={row} onRetry={onRetry} />
    </div>
  );
});

function RowContent({ row, onRetry }: RowProps): ReactNode {
  const { t, i18n } = useTranslation();
  const { turn } = row;
  switch (row.type) {
    case 'message':
      return <div className={styles.message}>{turn.text}</div>;
    case 'item':
      return <Item item={row.item} turn={turn} />;
    case 'fold': {
      const counts = countCalls(row.items).map(([kind, count]) => t(`chat.fold.${kind}`, { count }));
      return (
        <Disclosure
          id={row.key}
          icon={Layers}
          verb=""
          target={new Intl.ListFormat(i18n.language, { type: 'unit' }).format(counts)}
        >
          {row.items.map((item) => (
            <Item key={item.key} item={item} turn={turn} />
          ))}
        </Disclosure>
      );
    }
    case 'run':
      return (
        <ToolCallView
          run={row.run}
          call={{ id: row.key, kind: 'execute', title: '', status: 'completed', command: row.run.command }}
        />
      );
    case 'files':
      return <ProducedFiles id={row.key} paths={row.paths} />;
    case 'ending':
      return <Ending turn={turn} onRetry={() => onRetry(turn.text)} />;
  }
}

function Item({ item, turn }: { item: TurnItem; turn: Turn }): ReactNode {
  const { t } = useTranslation();
  const { projectId } = use(ChatContext);
  const streaming = turn.outcome === null && item === turn.items.at(-1);
  switch (item.type) {
    case 'answer':
      return (
        <div className={styles.answer}>
          <Markdown text={item.text} projectId={projectId} streaming={streaming} />
        </div>
      );
    case 'reasoning':
      return (
        <Disclosure id={String(item.key)} icon={Brain} verb={t('chat.reasoning')}>
          <Markdown text={item.text} projectId={projectId} streaming={streaming} />
        </Disclosure>
      );
    case 'tool':
      return <ToolCallView call={item.call} run={turn.runs.find(({ callId }) => callId === item.call.id)} />;
    case 'plan':
      return (
        <ol className={styles.card} aria-label={t('chat.plan')}>
          {item.entries.map(({ text, status }, index) => {
            const Icon = STEP_ICONS[status];
            return (
              <li key={index} className={styles.step}>
                <Icon aria-label={t(`chat.step.${status}`)} />
                {text}
              </li>
            );
          })}
        </ol>
      );
    case 'approval': {
      const { command, changes, title } = item.request;
      const outcome = item.outcome ?? 'pending';
      return (
        <div className={styles.quiet}>
          <Line
            icon={APPROVAL_ICONS[outcome]}
            verb={t(`approval.outcome.${outcome}`)}
            target={command ? <code>{command}</code> : (changes?.[0]?.path ?? title)}
          />
        </div>
      );
    }
    case 'notice':
      return (
        <Note tone="warning">
          <p>
            <ProblemText problem={item.problem} />
          </p>
        </Note>
      );
  }
}

function Ending({ turn, onRetry }: { turn: Turn; onRetry: () => void }): ReactNode {
  const { t } = useTranslation();
  const { outcome } = turn;
  if (outcome === 'done' || pendingRequestsOf(turn).length > 0) return null;
  if (outcome === null) {
    return (
      <output className={classes(styles.line, styles.quiet)}>
        <Spinner />
        {t('chat.working')}
      </output>
    );
  }
  if (outcome !== 'failed') return <Line icon={CircleStop} verb={t(`chat.${outcome}`)} />;
  const problem = turn.problem ?? { code: 'turnFailed', params: {}, message: t('activity.failed') };
  return (
    <ProblemNote problem={problem} onRetry={onRetry}>
      <ModelRemedy problem={problem} />
    </ProblemNote>
  );
}
