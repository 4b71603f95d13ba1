import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useId } from 'react';
import { useTranslation } from 'react-i18next';
import { type Agent, DEFAULT_ACCOUNT } from '../../shared/domain/agent.ts';
import type { Entrant } from '../../shared/domain/comparison.ts';
import { queries } from '../host/queries.ts';
import { Input, Select } from '../ui/Field.tsx';

interface AgentFieldsProps {
  labels: { agent: string; model: string };
  entrant: Entrant;
  agents: Agent[];
  onChange: (entrant: Entrant) => void;
}

/** A model can be typed too, since an agent lists its models only once it has run. */
export function AgentFields({ labels, entrant, agents, onChange }: AgentFieldsProps): ReactNode {
  const { t } = useTranslation();
  const { agent: agentId, account = DEFAULT_ACCOUNT, model = '' } = entrant;
  const listId = useId();
  const models = useQuery(
    queries.comparisons.models.queryOptions({ input: { agentId, account }, staleTime: 0 }),
  ).data;
  return (
    <>
      <Select
        aria-label={labels.agent}
        value={`${agentId}@${account}`}
        onChange={({ target }) => {
          const [agent = '', chosenAccount] = target.value.split('@');
          onChange({ agent, account: chosenAccount });
        }}
      >
        {agents.flatMap(({ id, name, installed, accounts }) =>
          accounts.map((each) => {
            const label = each.id === DEFAULT_ACCOUNT ? name : `${name} (${each.id})`;
            return (
              <option key={`${id}@${each.id}`} value={`${id}@${each.id}`} disabled={!installed}>
                {installed ? label : t('comparisons.notInstalled', { name: label })}
              </option>
            );
          }),
        )}
      </Select>
      <Input
        aria-label={labels.model}
        placeholder={t('comparisons.defaultModel')}
        list={listId}
        value={model}
        onChange={({ target }) => onChange({ ...entrant, model: target.value.trim() || undefined })}
      />
      <datalist id={listId}>
        {models?.map(({ id, name }) => (
          <option key={id} value={id}>
            {name}
          </option>
        ))}
      </datalist>
    </>
  );
}
