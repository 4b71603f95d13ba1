import { useMutation, useQuery } from '@tanstack/react-query';
import { MessageSquarePlus, Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { Specialist } from '../../shared/domain/specialist.ts';
import { api } from '../host/connection.ts';
import { queries } from '../host/queries.ts';
import { openChat } from '../panes/open.ts';
import { createSession, rememberSession } from '../sessions/sessions.ts';
import { Hint, Stack } from '../ui/Arrange.tsx';
import { Button, ButtonRow } from '../ui/Button.tsx';
import { Card } from '../ui/Card.tsx';
import { Dialog, DialogActions } from '../ui/Dialog.tsx';
import { formatList } from '../ui/format.ts';
import { ErrorNote, ProblemNote } from '../ui/Note.tsx';
import { Badge } from '../ui/Status.tsx';
import { SpecialistDialog } from './SpecialistDialog.tsx';
import { useSpecialists } from './use-specialists.ts';

export function SpecialistSettings(): ReactNode {
  const { t } = useTranslation();
  const { data, error, refetch } = useSpecialists();
  const [isAdding, setAdding] = useState(false);
  return (
    <Stack>
      <Hint>{t('specialists.hint')}</Hint>
      <ErrorNote error={error} onRetry={refetch} />
      {data?.map((specialist) => (
        <SpecialistCard key={specialist.id} specialist={specialist} />
      ))}
      <ButtonRow>
        <Button icon={Plus} onClick={() => setAdding(true)}>
          {t('specialists.add')}
        </Button>
      </ButtonRow>
      {isAdding && <SpecialistDialog onClose={() => setAdding(false)} />}
    </Stack>
  );
}

function SpecialistCard({ specialist }: { specialist: Specialist }): ReactNode {
  const { t } = useTranslation();
  const { id, name, description, origin, problem, agent, model } = specialist;
  const [dialog, setDialog] = useState<'edit' | 'remove'>();
  const close = (): void => setDialog(undefined);
  const agents = useQuery(queries.agents.list.queryOptions()).data;
  const remove = useMutation(queries.specialists.remove.mutationOptions({ onSuccess: close }));
  const start = useMutation({
    async mutationFn() {
      const { id: sessionId } = await createSession();
      rememberSession(await api.sessions.configure({ sessionId, specialist: id }));
      openChat(sessionId);
    },
  });
  const limits = (['skills', 'connectors'] as const).map((kind) => {
    const names = specialist[kind];
    return names && t(`specialists.only.${kind}`, { count: names.length, names: formatList(names) });
  });
  const facts = [agents?.find((other) => other.id === agent)?.name ?? agent, model, ...limits].filter(
    Boolean,
  );
  const removal = origin === 'edited' ? 'restore' : 'remove';
  return (
    <Card title={name} badge={origin !== 'own' && <Badge>{t(`specialists.origin.${origin}`)}</Badge>}>
      {problem ? <ProblemNote problem={problem} /> : <p>{description}</p>}
      {!problem && facts.length > 0 && <Hint>{facts.join(' · ')}</Hint>}
      <ErrorNote error={start.error} />
      <ButtonRow>
        {!problem && (
          <>
            <Button icon={MessageSquarePlus} busy={start.isPending} onClick={() => start.mutate()}>
              {t('specialists.start')}
            </Button>
            <Button variant="quiet" onClick={() => setDialog('edit')}>
              {t('specialists.edit')}
            </Button>
          </>
        )}
        {origin !== 'bundled' && (
          <Button variant="quiet" onClick={() => setDialog('remove')}>
            {t(`specialists.${removal}.action`)}
          </Button>
        )}
      </ButtonRow>
      {dialog === 'edit' && <SpecialistDialog specialist={specialist} onClose={close} />}
      {dialog === 'remove' && (
        <Dialog title={t(`specialists.${removal}.question`, { name })} onClose={close}>
          <p>{t(`specialists.${removal}.hint`)}</p>
          <DialogActions error={remove.error}>
            <Button variant="danger" busy={remove.isPending} onClick={() => remove.mutate({ id })}>
              {t(`specialists.${removal}.action`)}
            </Button>
            <Button onClick={close}>{t('common.cancel')}</Button>
          </DialogActions>
        </Dialog>
      )}
    </Card>
  );
}
