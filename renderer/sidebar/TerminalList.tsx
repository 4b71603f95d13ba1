import { useMutation } from '@tanstack/react-query';
import { Plus, SquareTerminal } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { offerPane } from '../layout/pane-drag.ts';
import { openTerminal, startTerminal, titleOf, useTerminals } from '../panes/terminal/terminals.ts';
import { IconButton } from '../ui/Button.tsx';
import { ErrorNote } from '../ui/Note.tsx';
import { Group, Row } from './Rows.tsx';

/** A terminal outlives its pane, so this is how one is found again. */
export function TerminalList({ projectId }: { projectId: string }): ReactNode {
  const { t } = useTranslation();
  const terminals = useTerminals()?.filter((terminal) => (terminal.projectId ?? projectId) === projectId);
  const start = useMutation({ mutationFn: async () => openTerminal(await startTerminal({ projectId })) });
  return (
    <Group
      title={t('terminal.list')}
      action={
        <IconButton
          icon={Plus}
          label={t('terminal.new')}
          busy={start.isPending}
          onClick={() => start.mutate()}
        />
      }
    >
      <ErrorNote error={start.error} onRetry={start.mutate} />
      {terminals?.map((terminal) => (
        <Row
          key={terminal.id}
          icon={SquareTerminal}
          label={titleOf(terminal)}
          draggable
          onDragStart={({ dataTransfer }) =>
            offerPane(dataTransfer, { kind: 'terminal', state: { terminalId: terminal.id } })
          }
          onClick={() => openTerminal(terminal.id)}
        />
      ))}
    </Group>
  );
}
