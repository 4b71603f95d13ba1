import { useMutation, useQuery } from '@tanstack/react-query';
import { Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { UserAccount } from '../../shared/domain/access.ts';
import { api } from '../host/connection.ts';
import { queries } from '../host/queries.ts';
import { ActionDialog } from '../ui/ActionDialog.tsx';
import { Hint, Stack } from '../ui/Arrange.tsx';
import { Button, ButtonRow } from '../ui/Button.tsx';
import { Card } from '../ui/Card.tsx';
import { Quiet } from '../ui/Facts.tsx';
import { formatMoment } from '../ui/format.ts';
import { ErrorNote, Note } from '../ui/Note.tsx';
import { Pending } from '../ui/Pending.tsx';
import { Badge } from '../ui/Status.tsx';
import { AccountDialog } from './AccountDialog.tsx';
import styles from './Remote.module.css';

export function AccountSettings(): ReactNode {
  const { t } = useTranslation();
  const accounts = useQuery(queries.accounts.list.queryOptions());
  const remote = useQuery(queries.remote.get.queryOptions()).data;
  const [adding, setAdding] = useState(false);
  if (!accounts.data) return <Pending query={accounts} />;
  const limit = remote?.enabled === false ? 'off' : remote?.mode === 'read-only' && 'readOnly';
  return (
    <Stack>
      <Hint>{t('accounts.hint')}</Hint>
      {limit && accounts.data.length > 0 && (
        <Note tone="warning">
          <p>{t(`accounts.${limit}`)}</p>
        </Note>
      )}
      {accounts.data.map((account) => (
        <AccountCard key={account.id} account={account} />
      ))}
      <ButtonRow>
        <Button icon={Plus} onClick={() => setAdding(true)}>
          {t('accounts.add')}
        </Button>
      </ButtonRow>
      {adding && <AccountDialog onClose={() => setAdding(false)} />}
    </Stack>
  );
}

function AccountCard({ account }: { account: UserAccount }): ReactNode {
  const { t } = useTranslation();
  const { name, access, signIns, lockedUntil } = account;
  const [dialog, setDialog] = useState<'edit' | 'remove'>();
  const revoke = useMutation(queries.accounts.revoke.mutationOptions());
  const unlock = useMutation(queries.accounts.unlock.mutationOptions());
  const close = (): void => setDialog(undefined);
  const badges = (
    <>
      <Badge>{t(`remote.levels.${access}`)}</Badge>
      {lockedUntil && (
        <Badge tone="danger">{t('accounts.locked', { time: formatMoment(lockedUntil) })}</Badge>
      )}
    </>
  );
  return (
    <Card title={name} badge={badges}>
      {signIns.length === 0 && <Quiet>{t('accounts.notSignedIn')}</Quiet>}
      {signIns.map(({ id, address, client, createdAt, expiresAt }) => (
        <div key={id} className={styles.signIn}>
          <Quiet title={client}>
            {t('accounts.signIn', {
              address,
              since: formatMoment(createdAt),
              until: formatMoment(expiresAt),
            })}
          </Quiet>
          <Button variant="quiet" onClick={() => revoke.mutate({ name, signInId: id })}>
            {t('accounts.revoke')}
          </Button>
        </div>
      ))}
      <ErrorNote error={revoke.error ?? unlock.error} />
      <ButtonRow>
        {lockedUntil && <Button onClick={() => unlock.mutate({ name })}>{t('accounts.unlock')}</Button>}
        <Button onClick={() => setDialog('edit')}>{t('accounts.edit')}</Button>
        <Button variant="quiet" onClick={() => setDialog('remove')}>
          {t('accounts.remove')}
        </Button>
      </ButtonRow>
      {dialog === 'edit' && <AccountDialog account={account} onClose={close} />}
      {dialog === 'remove' && (
        <ActionDialog
          title={t('accounts.removeTitle', { name })}
          confirm={t('accounts.remove')}
          danger
          action={() => api.accounts.remove({ name })}
          onClose={close}
        >
          <p>{t('accounts.removeMeaning')}</p>
        </ActionDialog>
      )}
    </Card>
  );
}
