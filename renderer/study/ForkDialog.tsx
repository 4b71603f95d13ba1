import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { api } from '../host/connection.ts';
import { activateProject } from '../projects/projects.ts';
import { ActionDialog } from '../ui/ActionDialog.tsx';
import { Hint } from '../ui/Arrange.tsx';
import { TextAreaField, TextField } from '../ui/Field.tsx';

export function ForkDialog({ projectId, onClose }: { projectId: string; onClose: () => void }): ReactNode {
  const { t } = useTranslation();
  const [name, setName] = useState('');
  const [reason, setReason] = useState('');
  return (
    <ActionDialog
      title={t('study.fork.title')}
      confirm={t('study.fork.confirm')}
      action={async () => activateProject(await api.study.fork({ projectId, name, reason }))}
      onClose={onClose}
    >
      <Hint>{t('study.fork.hint')}</Hint>
      <TextField
        required
        label={t('study.fork.name')}
        value={name}
        onChange={({ target }) => setName(target.value)}
      />
      <TextAreaField
        required
        label={t('study.fork.reason')}
        value={reason}
        onChange={({ target }) => setReason(target.value)}
      />
    </ActionDialog>
  );
}
