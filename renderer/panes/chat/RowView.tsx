import { Layers } from 'lucide-react';
import { memo, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { PLAN_MODE } from '../../../shared/domain/agent.ts';
import type { Turn } from '../../../shared/domain/transcript.ts';
import { capitalised } from '../../../shared/wording.ts';
import { Badge } from '../../ui/Status.tsx';
import { AttachmentChips } from './AttachmentChips.tsx';
import { Item } from './Item.tsx';
import { Disclosure } from './Line.tsx';
import { ProducedFiles } from './ProducedFiles.tsx';
import styles from './Rows.module.css';
import { countCalls, type Row } from './rows.ts';
import { SentBy } from './SentBy.tsx';
import { ToolCallView } from './ToolCallView.tsx';
import { TurnEnding } from './TurnEnding.tsx';
import type { Outgoing } from './use-sender.ts';

interface RowProps {
  row: Row;
  highlighted?: boolean;
  /** Given to the last row alone: an older message would be sent out of its place. */
  onRetry?: (message: Outgoing) => void;
}

export const RowView = memo(function RowView({ row, highlighted, onRetry }: RowProps) {
  return (
    <div className={styles.row} data-row={row.key} data-type={row.type} data-highlighted={highlighted}>
      <RowContent row={row} onRetry={onRetry} />
    </div>
  );
});

function RowContent({ row, onRetry }: RowProps): ReactNode {
  const { t, i18n } = useTranslation();
  const { turn } = row;
  switch (row.type) {
    case 'message':
      return <Message turn={turn} />;
    case 'item':
      return <Item item={row.item} turn={turn} />;
    case 'fold': {
      const counts = countCalls(row.items).map(([kind, count]) => t(`chat.fold.${kind}`, { count }));
      const list = new Intl.ListFormat(i18n.language, { type: 'unit' }).format(counts);
      return (
        <Disclosure id={row.key} icon={Layers} target={capitalised(list)}>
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
      return <ProducedFiles id={row.key} files={row.files} />;
    case 'ending':
      return <TurnEnding turn={turn} onRetry={onRetry} />;
  }
}

function Message({ turn: { text, attachments, mode, shell, from } }: { turn: Turn }): ReactNode {
  const { t } = useTranslation();
  if (shell) return <p className={styles.ownCommand}>{t('chat.shell.byYou')}</p>;
  return (
    <div className={styles.message}>
      {from && <SentBy from={from} />}
      {mode === PLAN_MODE && <Badge>{t('chat.planning.badge')}</Badge>}
      <p>{text}</p>
      {attachments && <AttachmentChips attachments={attachments} />}
    </div>
  );
}
