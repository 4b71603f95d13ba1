import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useId, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { BackendKind } from '../../shared/domain/machine.ts';
import { api } from '../host/connection.ts';
import { queries } from '../host/queries.ts';
import { ActionDialog } from '../ui/ActionDialog.tsx';
import { Stack } from '../ui/Arrange.tsx';
import { Button, ButtonRow } from '../ui/Button.tsx';
import { Disclosure, Quiet } from '../ui/Facts.tsx';
import { SelectField, TextField } from '../ui/Field.tsx';
import { resourcesOf, type ResourceFields } from './job-form.ts';
import { ResourceFieldset } from './ResourceFieldset.tsx';

/** The rest are suggested as the user types. */
const HOSTS_OFFERED = 8;

const USUAL = {
  ssh: ['time', 'price', 'modules', 'setup'],
  slurm: ['time', 'price', 'partition', 'account', 'modules', 'setup'],
  modal: ['time', 'price', 'image', 'gpus'],
} as const;

export function AddMachineDialog({ onClose }: { onClose: () => void }): ReactNode {
  const { t } = useTranslation();
  const listId = useId();
  const [backend, setBackend] = useState<BackendKind>();
  const [typed, setTyped] = useState({ host: '', name: '', folder: '', sshConfig: '' });
  const [usual, setUsual] = useState<ResourceFields>({});
  const given = (name: keyof typeof typed): string | undefined => typed[name].trim() || undefined;
  const isModal = backend === 'modal';
  const overSsh = isModal ? {} : { folder: given('folder'), sshConfig: given('sshConfig') };
  const { data: hosts = [] } = useQuery(
    queries.machines.suggest.queryOptions({ input: { sshConfig: given('sshConfig') } }),
  );
  const field = (name: keyof typeof typed, more: object = {}): ReactNode => (
    <TextField
      label={t(`compute.machine.${name}`)}
      placeholder={t(`compute.example.${name}`)}
      value={typed[name]}
      onChange={({ target }) => setTyped({ ...typed, [name]: target.value })}
      {...more}
    />
  );
  const add = (): Promise<unknown> =>
    api.machines.add({
      ...overSsh,
      host: typed.host,
      name: given('name'),
      backend,
      defaults: resourcesOf(backend ?? 'ssh', usual),
      mayAsk: true,
    });
  return (
    <ActionDialog
      title={t('compute.machine.add')}
      confirm={t('compute.machine.connect')}
      disabled={!given('host')}
      action={add}
      onClose={onClose}
    >
      {field(
        'host',
        isModal
          ? { label: t('compute.machine.app'), placeholder: 'benchtop', hint: t('compute.machine.modalHint') }
          : { list: listId, hint: t('compute.machine.hostHint') },
      )}
      <datalist id={listId}>
        {hosts.map((host) => (
          <option key={host}>{host}</option>
        ))}
      </datalist>
      {!isModal && hosts.length > 0 && (
        <ButtonRow>
          <Quiet>{t('compute.machine.known')}</Quiet>
          {hosts.slice(0, HOSTS_OFFERED).map((host) => (
            <Button key={host} onClick={() => setTyped({ ...typed, host })}>
              {host}
            </Button>
          ))}
        </ButtonRow>
      )}
      <SelectField
        label={t('compute.machine.kind')}
        value={backend ?? ''}
        onChange={({ target }) => setBackend(BackendKind.safeParse(target.value).data)}
      >
        <option value="">{t('compute.kind.detect')}</option>
        {BackendKind.options.map((kind) => (
          <option key={kind} value={kind}>
            {t(`compute.kind.${kind}`)}
          </option>
        ))}
      </SelectField>
      <Disclosure label={t('compute.machine.more')}>
        <Stack>
          {field('name')}
          {!isModal && field('folder')}
          {!isModal && field('sshConfig')}
          <ResourceFieldset names={USUAL[backend ?? 'ssh']} fields={usual} onChange={setUsual} />
        </Stack>
      </Disclosure>
    </ActionDialog>
  );
}
