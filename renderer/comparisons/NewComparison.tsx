import { useMutation, useQuery } from '@tanstack/react-query';
import { Plus, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { Agent } from '../../shared/domain/agent.ts';
import { type Entrant, MAX_ENTRANTS, MIN_ENTRANTS } from '../../shared/domain/comparison.ts';
import { AgentFields } from '../agent/AgentFields.tsx';
import { queries } from '../host/queries.ts';
import { Button, ButtonRow, IconButton } from '../ui/Button.tsx';
import { CheckField, Form, TextArea } from '../ui/Field.tsx';
import { ErrorNote } from '../ui/Note.tsx';
import { Pending } from '../ui/Pending.tsx';
import styles from './Comparisons.module.css';
import { rememberComparison, usePrompts } from './comparisons.ts';

/** One that has not been chosen, if there is any. */
function withAnother(entrants: Entrant[], agents: Agent[]): Entrant[] {
  const fresh = agents.find(({ id, installed }) => installed && !entrants.some(({ agent }) => agent === id));
  return [...entrants, { agent: (fresh ?? agents[0])?.id ?? '' }];
}

export function NewComparison({
  projectId,
  onStarted,
}: {
  projectId: string;
  onStarted: (id: string) => void;
}): ReactNode {
  const { t } = useTranslation();
  const text = usePrompts((prompts) => prompts[projectId] ?? '');
  const agents = useQuery(queries.agents.list.queryOptions());
  const [chosen, setChosen] = useState<Entrant[]>();
  const [unattended, setUnattended] = useState(false);
  const [network, setNetwork] = useState(false);
  const start = useMutation(
    queries.comparisons.start.mutationOptions({
      onSuccess(comparison) {
        usePrompts.setState({ [projectId]: '' });
        rememberComparison(comparison);
        onStarted(comparison.id);
      },
    }),
  );
  if (!agents.data) return <Pending query={agents} />;
  const entrants = chosen ?? withAnother(withAnother([], agents.data), agents.data);
  return (
    <Form
      onSubmit={() =>
        start.mutate({ projectId, text, agents: entrants, unattended, network: unattended && network })
      }
    >
      <TextArea
        rows={4}
        aria-label={t('comparisons.message')}
        placeholder={t('comparisons.placeholder')}
        value={text}
        onChange={({ target }) => usePrompts.setState({ [projectId]: target.value })}
      />
      {entrants.map((entrant, index) => (
        <div key={index} className={styles.entrant}>
          <AgentFields
            labels={{
              agent: t('comparisons.agent', { number: index + 1 }),
              model: t('comparisons.model', { number: index + 1 }),
            }}
            entrant={entrant}
            agents={agents.data}
            onChange={(changed) => setChosen(entrants.with(index, changed))}
          />
          {entrants.length > MIN_ENTRANTS && (
            <IconButton
              icon={X}
              label={t('comparisons.removeAgent', { number: index + 1 })}
              onClick={() => setChosen(entrants.toSpliced(index, 1))}
            />
          )}
        </div>
      ))}
      {entrants.length < MAX_ENTRANTS && (
        <ButtonRow>
          <Button variant="quiet" icon={Plus} onClick={() => setChosen(withAnother(entrants, agents.data))}>
            {t('comparisons.addAgent')}
          </Button>
        </ButtonRow>
      )}
      <CheckField
        label={t('comparisons.unattended')}
        hint={t('comparisons.unattendedHint')}
        checked={unattended}
        onChange={({ target }) => setUnattended(target.checked)}
      />
      {unattended && (
        <CheckField
          label={t('comparisons.network')}
          checked={network}
          onChange={({ target }) => setNetwork(target.checked)}
        />
      )}
      <ErrorNote error={start.error} />
      <ButtonRow>
        <Button type="submit" variant="primary" busy={start.isPending} disabled={text.trim() === ''}>
          {start.isPending
            ? t('comparisons.state.copying')
            : t('comparisons.start', { count: entrants.length })}
        </Button>
      </ButtonRow>
    </Form>
  );
}
