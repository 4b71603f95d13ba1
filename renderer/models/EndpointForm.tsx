import { useMutation } from '@tanstack/react-query';
import { Plus, Search, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { EndpointModel, Provider } from '../../shared/domain/model.ts';
import { queries } from '../host/queries.ts';
import { Section } from '../ui/Arrange.tsx';
import { Button, ButtonRow, IconButton } from '../ui/Button.tsx';
import { CheckField, Form, Input, TextField } from '../ui/Field.tsx';
import { ErrorNote, Note } from '../ui/Note.tsx';
import { providerIdOf, withFound } from './endpoint.ts';
import styles from './Models.module.css';

export function EndpointForm({
  provider,
  takenIds,
  onDone,
}: {
  provider?: Provider;
  takenIds: string[];
  onDone: () => void;
}): ReactNode {
  const { t } = useTranslation();
  const [name, setName] = useState(provider?.id ?? '');
  const [baseUrl, setBaseUrl] = useState(provider?.baseUrl ?? '');
  const [key, setKey] = useState('');
  const [models, setModels] = useState(provider?.models ?? []);
  const connect = useMutation(queries.models.connect.mutationOptions({ onSuccess: onDone }));
  const discover = useMutation(
    queries.models.discover.mutationOptions({
      onSuccess: (found) => setModels((entries) => withFound(entries, found)),
    }),
  );
  const providerId = provider?.id ?? providerIdOf(name);
  const taken = takenIds.includes(providerId);
  const address = { baseUrl: baseUrl.trim(), key: key || undefined };
  const named = models.filter(({ id }) => id.trim());

  return (
    <Section title={t('endpoint.title')}>
      <Form onSubmit={() => connect.mutate({ providerId, ...address, models: named })}>
        <TextField
          label={t('endpoint.name')}
          required
          readOnly={provider !== undefined}
          value={name}
          onChange={({ target }) => setName(target.value)}
        />
        {taken && <Note tone="warning">{t('endpoint.nameTaken')}</Note>}
        <TextField
          label={t('endpoint.address')}
          hint={t('endpoint.addressHint')}
          required
          value={baseUrl}
          onChange={({ target }) => setBaseUrl(target.value)}
        />
        <TextField
          label={t('models.key')}
          hint={t(provider ? 'endpoint.keepKey' : 'endpoint.keyHint')}
          type="password"
          value={key}
          onChange={({ target }) => setKey(target.value)}
        />
        {models.map((model, index) => (
          <ModelRow
            key={index}
            model={model}
            onChange={(edited) => setModels(models.with(index, edited))}
            onRemove={() => setModels(models.toSpliced(index, 1))}
          />
        ))}
        <ButtonRow>
          <Button
            icon={Search}
            disabled={!baseUrl}
            busy={discover.isPending}
            onClick={() => discover.mutate({ ...address, providerId: provider?.id })}
          >
            {t('endpoint.find')}
          </Button>
          <Button variant="quiet" icon={Plus} onClick={() => setModels([...models, { id: '' }])}>
            {t('endpoint.addModel')}
          </Button>
        </ButtonRow>
        <ErrorNote error={connect.submittedAt > discover.submittedAt ? connect.error : discover.error} />
        <ButtonRow>
          <Button type="submit" variant="primary" disabled={taken} busy={connect.isPending}>
            {t('endpoint.save')}
          </Button>
          <Button onClick={onDone}>{t('common.cancel')}</Button>
        </ButtonRow>
      </Form>
    </Section>
  );
}

interface ModelRowProps {
  model: EndpointModel;
  onChange: (model: EndpointModel) => void;
  onRemove: () => void;
}

function ModelRow({ model, onChange, onRemove }: ModelRowProps): ReactNode {
  const { t } = useTranslation();
  return (
    <div className={styles.row}>
      <Input
        aria-label={t('endpoint.model')}
        placeholder={t('endpoint.model')}
        value={model.id}
        onChange={({ target }) => onChange({ ...model, id: target.value })}
      />
      <Input
        aria-label={t('endpoint.context')}
        placeholder={t('endpoint.context')}
        type="number"
        min={1024}
        value={model.contextSize ?? ''}
        onChange={({ target }) => onChange({ ...model, contextSize: target.valueAsNumber || undefined })}
      />
      <CheckField
        label={t('chat.reasoning')}
        checked={model.reasoning ?? false}
        onChange={({ target }) => onChange({ ...model, reasoning: target.checked })}
      />
      <IconButton icon={X} label={t('endpoint.remove')} onClick={onRemove} />
    </div>
  );
}
