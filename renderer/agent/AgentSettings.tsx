import { useMutation, useQuery } from '@tanstack/react-query';
import { Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { api } from '../host/connection.ts';
import { queries } from '../host/queries.ts';
import { Hint, Stack } from '../ui/Arrange.tsx';
import { Button, ButtonRow } from '../ui/Button.tsx';
import { Dialog, DialogActions } from '../ui/Dialog.tsx';
import { Form, TextField } from '../ui/Field.tsx';
import { ErrorNote } from '../ui/Note.tsx';
import { AgentCard, shortNameOf } from './AgentCard.tsx';

export function AgentSettings(): ReactNode {
  const { t } = useTranslation();
  const { data: agents, error, refetch } = useQuery(queries.agents.list.queryOptions());
  const [isAdding, setAdding] = useState(false);
  return (
    <Stack>
      <Hint>{t('agents.hint')}</Hint>
      <ErrorNote error={error} onRetry={refetch} />
      {agents?.map((agent) => (
        <AgentCard key={agent.id} agent={agent} />
      ))}
      <ButtonRow>
        <Button icon={Plus} onClick={() => setAdding(true)}>
          {t('agents.add')}
        </Button>
      </ButtonRow>
      {isAdding && <NewAgent onClose={() => setAdding(false)} />}
    </Stack>
  );
}

function NewAgent({ onClose }: { onClose: () => void }): ReactNode {
  const { t } = useTranslation();
  const [name, setName] = useState('');
  const [command, setCommand] = useState('');
  const add = useMutation({
    mutationFn: () => api.agents.add({ agentId: shortNameOf(name), name, command: wordsOf(command) }),
    onSuccess: onClose,
  });
  return (
    <Dialog title={t('agents.newAgent')} onClose={onClose}>
      <Form onSubmit={() => add.mutate()}>
        <TextField
          required
          label={t('agents.name')}
          value={name}
          onChange={({ target }) => setName(target.value)}
        />
        <TextField
          required
          label={t('agents.command')}
          hint={t('agents.commandHint')}
          value={command}
          onChange={({ target }) => setCommand(target.value)}
        />
        <DialogActions error={add.error}>
          <Button type="submit" variant="primary" busy={add.isPending}>
            {t('agents.save')}
          </Button>
          <Button onClick={onClose}>{t('common.cancel')}</Button>
        </DialogActions>
      </Form>
    </Dialog>
  );
}

/** Quotes keep a word together. A backslash is only a character, as a path on Windows needs. */
function wordsOf(line: string): string[] {
  return Array.from(
    line.matchAll(/"([^"]*)"|'([^']*)'|\S+/g),
    ([word, double, single]) => double ?? single ?? word,
  );
}
