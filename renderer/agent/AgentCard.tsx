import { useMutation } from '@tanstack/react-query';
import { Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { type Account, type Agent, DEFAULT_ACCOUNT } from '../../shared/domain/agent.ts';
import { api } from '../host/connection.ts';
import { openSettings } from '../panes/open.ts';
import { Hint } from '../ui/Arrange.tsx';
import { Button, ButtonRow } from '../ui/Button.tsx';
import { Dialog, DialogActions } from '../ui/Dialog.tsx';
import { Form, TextField } from '../ui/Field.tsx';
import { ErrorNote, ProblemNote, ProblemText } from '../ui/Note.tsx';
import { Badge, type Tone } from '../ui/Status.tsx';
import { SignInButton } from './AgentRemedy.tsx';
import styles from './Agents.module.css';
import { InstallButton } from './InstallButton.tsx';
import { signIn } from './open.ts';
import { formatProblem } from '../ui/format.ts';

const TONES: Record<Account['state'], Tone> = {
  unknown: 'neutral',
  ready: 'good',
  sign_in: 'warning',
  crashed: 'danger',
};

export function AgentCard({ agent }: { agent: Agent }): ReactNode {
  const { t } = useTranslation();
  const { id: agentId, name, installed, origin, installation, gaps } = agent;
  const [isAdding, setAdding] = useState(false);
  const remove = useMutation({ mutationFn: () => api.agents.remove({ agentId }) });
  return (
    <section className={styles.card} aria-label={name}>
      <div className={styles.row}>
        <div>
          <h3>{name}</h3>
          <Hint>{t(installed && origin ? `agents.origin.${origin}` : 'agents.notInstalled')}</Hint>
        </div>
        {!installed && origin !== 'custom' && <InstallButton agent={agent} />}
        {(origin === 'managed' || origin === 'custom') && (
          <Button variant="quiet" busy={remove.isPending} onClick={() => remove.mutate()}>
            {t(origin === 'managed' ? 'agents.uninstall' : 'agents.remove')}
          </Button>
        )}
      </div>
      {(origin === 'custom' || origin === 'found') && (
        <code className={styles.command}>{agent.command.join(' ')}</code>
      )}
      {installation?.problem && <ProblemNote problem={installation.problem} />}
      <ErrorNote error={remove.error} />
      {gaps.map((gap) => (
        <Hint key={gap.code}>
          <ProblemText problem={gap} />
        </Hint>
      ))}
      {installed &&
        agent.accounts.map((account) => <AccountRow key={account.id} agent={agent} account={account} />)}
      {installed && agent.takesAccounts && (
        <ButtonRow>
          <Button variant="quiet" icon={Plus} onClick={() => setAdding(true)}>
            {t('agents.addAccount')}
          </Button>
        </ButtonRow>
      )}
      {isAdding && <NewAccount agent={agent} onClose={() => setAdding(false)} />}
    </section>
  );
}

function AccountRow({
  agent,
  account: { id: account, state, problem },
}: {
  agent: Agent;
  account: Account;
}): ReactNode {
  const { t } = useTranslation();
  const [isRemoving, setRemoving] = useState(false);
  const remove = useMutation({ mutationFn: () => api.agents.removeAccount({ agentId: agent.id, account }) });
  const isDefault = account === DEFAULT_ACCOUNT;
  const usesProviders = isDefault && agent.origin === 'bundled';
  if (!agent.takesAccounts && state === 'unknown') return null;
  return (
    <div className={styles.row}>
      <div className={styles.account}>
        {isDefault ? t(usesProviders ? 'agents.providersAccount' : 'agents.defaultAccount') : account}
        {state !== 'unknown' && (
          <span title={problem ? formatProblem(problem) : undefined}>
            <Badge tone={TONES[state]}>{t(`agents.state.${state}`)}</Badge>
          </span>
        )}
      </div>
      {usesProviders ? (
        <Button variant="quiet" onClick={() => openSettings('models')}>
          {t('models.settings')}
        </Button>
      ) : (
        <SignInButton agentId={agent.id} account={account} quiet />
      )}
      {!isDefault && (
        <Button variant="quiet" onClick={() => setRemoving(true)}>
          {t('agents.remove')}
        </Button>
      )}
      {isRemoving && (
        <Dialog title={t('agents.removeAccount', { account })} onClose={() => setRemoving(false)}>
          <p>{t('agents.removeAccountHint', { agent: agent.name })}</p>
          <DialogActions error={remove.error}>
            <Button onClick={() => setRemoving(false)}>{t('common.cancel')}</Button>
            <Button variant="danger" busy={remove.isPending} onClick={() => remove.mutate()}>
              {t('agents.remove')}
            </Button>
          </DialogActions>
        </Dialog>
      )}
    </div>
  );
}

function NewAccount({ agent, onClose }: { agent: Agent; onClose: () => void }): ReactNode {
  const { t } = useTranslation();
  const [name, setName] = useState('');
  const add = useMutation({
    async mutationFn() {
      const account = shortNameOf(name);
      await api.agents.addAccount({ agentId: agent.id, account });
      await signIn(agent.id, account);
    },
    onSuccess: onClose,
  });
  return (
    <Dialog title={t('agents.newAccount', { agent: agent.name })} onClose={onClose}>
      <Form onSubmit={() => add.mutate()}>
        <TextField
          required
          label={t('agents.name')}
          hint={t('agents.accountHint')}
          value={name}
          onChange={({ target }) => setName(target.value)}
        />
        <DialogActions error={add.error}>
          <Button type="submit" variant="primary" busy={add.isPending}>
            {t('agents.addAndSignIn')}
          </Button>
        </DialogActions>
      </Form>
    </Dialog>
  );
}

export function shortNameOf(typed: string): string {
  return typed.trim().toLowerCase().replaceAll(/\s+/g, '-');
}
