import { useMutation, useQuery } from '@tanstack/react-query';
import { Bot, Server } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { Provider } from '../../shared/domain/model.ts';
import { openAgentSettings } from '../agent/open.ts';
import { queries } from '../host/queries.ts';
import { useRights } from '../host/rights.ts';
import { Hint, Section, Stack } from '../ui/Arrange.tsx';
import { Button, ButtonRow } from '../ui/Button.tsx';
import { ErrorNote, Note, Sentence } from '../ui/Note.tsx';
import { SearchList } from '../ui/SearchList.tsx';
import { Waiting } from '../ui/Waiting.tsx';
import { DefaultModel } from './DefaultModel.tsx';
import { EndpointForm } from './EndpointForm.tsx';
import styles from './Models.module.css';
import { hideModelsDialog } from './ModelsDialog.tsx';
import { ProviderForm } from './ProviderForm.tsx';

const POPULAR = ['anthropic', 'openai', 'google', 'github-copilot', 'openrouter', 'opencode'];

export default function ModelSettings(): ReactNode {
  const { t } = useTranslation();
  const { isOwner, canOperate } = useRights();
  if (isOwner) return <Providers />;
  // With no form, no key can be typed and sent.
  return (
    <Stack>
      {canOperate && <DefaultModel />}
      <Note>
        <p>
          <Sentence text={t('remote.providersAreLocal')} />
        </p>
      </Note>
    </Stack>
  );
}

function goToAgents(): void {
  hideModelsDialog();
  openAgentSettings();
}

function Providers(): ReactNode {
  const { t } = useTranslation();
  const {
    data: providers = [],
    error,
    isPending,
    refetch,
  } = useQuery(queries.models.providers.queryOptions());
  const disconnect = useMutation(queries.models.disconnect.mutationOptions());
  const [editing, setEditing] = useState<Provider | 'new'>();
  const done = (): void => setEditing(undefined);

  if (editing === 'new') return <EndpointForm takenIds={providers.map(({ id }) => id)} onDone={done} />;
  if (editing?.origin === 'endpoint') return <EndpointForm provider={editing} takenIds={[]} onDone={done} />;
  if (editing) return <ProviderForm provider={editing} onDone={done} />;
  if (isPending) return <Waiting stage={t('models.loading')} />;

  const connected = providers.filter(({ connection }) => connection);
  const choices = providers
    .filter(({ connection }) => !connection)
    .toSorted((a, b) => Number(POPULAR.includes(b.id)) - Number(POPULAR.includes(a.id)))
    .map(({ id, name, modelCount, offersFreeModels }) => ({
      id,
      label: name,
      group: t(POPULAR.includes(id) ? 'models.popular' : 'models.others'),
      detail: offersFreeModels ? t('models.offersFree') : t('models.count', { count: modelCount }),
    }));
  return (
    <Stack>
      <ErrorNote error={error} onRetry={refetch} />
      {connected.length > 0 && (
        <>
          <DefaultModel />
          <Section title={t('models.connected')}>
            {connected.map((provider) => (
              <div key={provider.id} className={styles.row}>
                <div>
                  {provider.name}
                  <Hint>
                    {provider.baseUrl ?? t(`models.connection.${provider.connection ?? 'keyless'}`)}
                  </Hint>
                </div>
                <Button variant="quiet" onClick={() => setEditing(provider)}>
                  {t('models.edit')}
                </Button>
                {provider.connection !== 'environment' && (
                  <Button
                    variant="quiet"
                    disabled={disconnect.isPending}
                    onClick={() => disconnect.mutate({ providerId: provider.id })}
                  >
                    {t('models.disconnect')}
                  </Button>
                )}
              </div>
            ))}
            <ErrorNote error={disconnect.error} />
          </Section>
        </>
      )}
      <Section title={t('models.add')}>
        <SearchList
          framed
          label={t('models.searchProviders')}
          choices={choices}
          onChoose={(chosen) => setEditing(providers.find(({ id }) => id === chosen))}
        />
        <Hint>{t('endpoint.hint')}</Hint>
        <ButtonRow>
          <Button icon={Server} onClick={() => setEditing('new')}>
            {t('endpoint.add')}
          </Button>
        </ButtonRow>
        {connected.length === 0 && (
          <>
            <Hint>{t('models.otherAgentHint')}</Hint>
            <ButtonRow>
              <Button icon={Bot} onClick={goToAgents}>
                {t('models.otherAgent')}
              </Button>
            </ButtonRow>
          </>
        )}
      </Section>
    </Stack>
  );
}
