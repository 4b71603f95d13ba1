import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { Provider, SignInMethod } from '../../shared/domain/model.ts';
import { queries } from '../host/queries.ts';
import { Section } from '../ui/Arrange.tsx';
import { Button, ButtonRow } from '../ui/Button.tsx';
import { Form, TextField } from '../ui/Field.tsx';
import { ErrorNote, Note } from '../ui/Note.tsx';
import { ProviderSignIn } from './ProviderSignIn.tsx';

export function ProviderForm({ provider, onDone }: { provider: Provider; onDone: () => void }): ReactNode {
  const { t } = useTranslation();
  const [key, setKey] = useState('');
  const [method, setMethod] = useState<SignInMethod>();
  const connect = useMutation(queries.models.connect.mutationOptions({ onSuccess: onDone }));
  const providerId = provider.id;
  if (method) return <ProviderSignIn providerId={providerId} method={method} onDone={onDone} />;
  return (
    <Section title={provider.name}>
      {provider.offersFreeModels && (
        <Note tone="warning">
          <p>{t('models.freeNote')}</p>
          <ButtonRow>
            <Button disabled={connect.isPending} onClick={() => connect.mutate({ providerId })}>
              {t('models.useFree')}
            </Button>
          </ButtonRow>
        </Note>
      )}
      {provider.signInMethods.length > 0 && (
        <ButtonRow>
          {provider.signInMethods.map((offered) => (
            <Button key={offered.index} onClick={() => setMethod(offered)}>
              {t('models.signInWith', { method: offered.label })}
            </Button>
          ))}
        </ButtonRow>
      )}
      <Form onSubmit={() => connect.mutate({ providerId, key })}>
        <TextField
          label={t('models.key')}
          hint={t('models.keyHint')}
          type="password"
          required
          value={key}
          onChange={({ target }) => setKey(target.value)}
        />
        <ErrorNote error={connect.error} />
        <ButtonRow>
          <Button type="submit" variant="primary" busy={connect.isPending}>
            {t('models.connect')}
          </Button>
          <Button onClick={onDone}>{t('common.cancel')}</Button>
        </ButtonRow>
      </Form>
    </Section>
  );
}
