import { useMutation, useQuery } from '@tanstack/react-query';
import { Ellipsis, FileLock, Plus, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { splitPackages } from '../../shared/domain/environment.ts';
import { reportOf } from '../../shared/problems/problem.ts';
import { api } from '../host/connection.ts';
import { queries } from '../host/queries.ts';
import { ActionDialog } from '../ui/ActionDialog.tsx';
import { Hint, Stack } from '../ui/Arrange.tsx';
import { Button, IconButton } from '../ui/Button.tsx';
import { CopyButton } from '../ui/CopyButton.tsx';
import { Dialog, DialogActions } from '../ui/Dialog.tsx';
import { TextField } from '../ui/Field.tsx';
import { Menu, MenuItem } from '../ui/Menu.tsx';
import { Note, Sentence } from '../ui/Note.tsx';
import { Pending } from '../ui/Pending.tsx';
import styles from './Environments.module.css';

interface DialogProps {
  name: string;
  onClose: () => void;
}

const ACTIONS = {
  add: { icon: Plus, dialog: AddDialog },
  lock: { icon: FileLock, dialog: LockDialog },
  remove: { icon: Trash2, dialog: RemoveDialog },
};
type Action = keyof typeof ACTIONS;

export function ManagedMenu({ name }: { name: string }): ReactNode {
  const { t } = useTranslation();
  const [open, setOpen] = useState<Action>();
  const Open = open && ACTIONS[open].dialog;
  return (
    <>
      <Menu trigger={<IconButton icon={Ellipsis} label={t('environments.actions', { name })} />}>
        {(Object.keys(ACTIONS) as Action[]).map((action) => (
          <MenuItem
            key={action}
            icon={ACTIONS[action].icon}
            label={t(`environments.${action}.open`)}
            onSelect={() => setOpen(action)}
          />
        ))}
      </Menu>
      {Open && <Open name={name} onClose={() => setOpen(undefined)} />}
    </>
  );
}

function AddDialog({ name, onClose }: DialogProps): ReactNode {
  const { t } = useTranslation();
  const [typed, setTyped] = useState('');
  const packages = splitPackages(typed);
  return (
    <ActionDialog
      title={t('environments.add.title', { name })}
      confirm={t('environments.add.confirm')}
      disabled={packages.length === 0}
      action={() => api.environments.add({ name, packages })}
      onClose={onClose}
    >
      <TextField
        label={t('environments.add.packages')}
        hint={t('environments.packagesHint')}
        value={typed}
        onChange={({ target }) => setTyped(target.value)}
      />
    </ActionDialog>
  );
}

function LockDialog({ name, onClose }: DialogProps): ReactNode {
  const { t } = useTranslation();
  const lock = useQuery(queries.environments.lock.queryOptions({ input: { name } }));
  return (
    <Dialog title={t('environments.lock.title', { name })} onClose={onClose}>
      {lock.data ? (
        <Stack>
          <Hint>
            <Sentence text={t('environments.lock.hint', { path: lock.data.path })} />
          </Hint>
          <textarea
            className={styles.lock}
            aria-label={t('environments.lock.open')}
            readOnly
            value={lock.data.text}
          />
        </Stack>
      ) : (
        <Pending query={lock} />
      )}
      <DialogActions>
        <Button onClick={onClose}>{t('environments.done')}</Button>
        {lock.data && <CopyButton label={t('common.copy')} text={lock.data.text} />}
      </DialogActions>
    </Dialog>
  );
}

/** If projects use it, they are named, and it takes a second press. */
function RemoveDialog({ name, onClose }: DialogProps): ReactNode {
  const { t } = useTranslation();
  const remove = useMutation(queries.environments.remove.mutationOptions({ onSuccess: onClose }));
  const refusal = remove.error && reportOf(remove.error);
  const users = refusal?.code === 'environmentInUse' ? refusal.params.projects : undefined;
  return (
    <Dialog title={t('environments.remove.title', { name })} onClose={onClose}>
      <Stack>
        <p>{t('environments.remove.hint')}</p>
        {users && <Note tone="warning">{t('environments.remove.inUse', { projects: users })}</Note>}
      </Stack>
      <DialogActions error={users ? undefined : remove.error}>
        <Button
          variant="danger"
          busy={remove.isPending}
          onClick={() => remove.mutate({ name, force: !!users })}
        >
          {t(users ? 'environments.remove.anyway' : 'environments.remove.confirm')}
        </Button>
        <Button onClick={onClose}>{t('common.cancel')}</Button>
      </DialogActions>
    </Dialog>
  );
}
