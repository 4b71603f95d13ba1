import { useMutation, useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { Connector } from '../../shared/domain/connector.ts';
import { api } from '../host/connection.ts';
import { queries } from '../host/queries.ts';
import { Hint } from '../ui/Arrange.tsx';
import { Button, ButtonRow } from '../ui/Button.tsx';
import { Card } from '../ui/Card.tsx';
import { Dialog, DialogActions } from '../ui/Dialog.tsx';
import { Disclosure } from '../ui/Facts.tsx';
import { CheckField } from '../ui/Field.tsx';
import { ErrorNote, ProblemNote } from '../ui/Note.tsx';
import { Output } from '../ui/Output.tsx';
import { Pending } from '../ui/Pending.tsx';
import { Badge, type Tone } from '../ui/Status.tsx';
import { ConnectorDialog } from './ConnectorDialog.tsx';
import styles from './Connectors.module.css';
import { SignInDialog } from './SignInDialog.tsx';
import { TrustDialog } from './TrustDialog.tsx';

const LOG_REFRESH_MS = 2000;

const TONES: Partial<Record<Connector['state'], Tone>> = {
  running: 'good',
  untrusted: 'warning',
  changed: 'warning',
  sign_in: 'warning',
  failed: 'danger',
};

type Reference = Pick<Connector, 'id' | 'projectId'>;

export function ConnectorCard({ connector }: { connector: Connector }): ReactNode {
  const { t } = useTranslation();
  const { id, projectId, name, state, enabled, target, problem, toolCount } = connector;
  const reference = { id, projectId };
  const [dialog, setDialog] = useState<'edit' | 'remove' | 'trust' | 'log'>();
  const close = (): void => setDialog(undefined);
  const change = useMutation({ mutationFn: (act: () => Promise<unknown>) => act() });
  const test = useMutation(queries.connectors.test.mutationOptions());
  const signIn = useMutation(queries.connectors.signIn.mutationOptions());
  const isDeclared = connector.scope === 'declared';
  const awaitsTrust = state === 'untrusted' || state === 'changed';
  const isUsable = !isDeclared || connector.on;
  const needsSignIn = state === 'sign_in';
  const quiet = (label: string, onClick: () => void): ReactNode => (
    <Button variant="quiet" onClick={onClick}>
      {label}
    </Button>
  );
  const header = (
    <>
      <Badge tone={TONES[state]}>{t(`connectors.state.${state}`)}</Badge>
      <span className={styles.switch}>
        <CheckField
          label={t('connectors.enabled')}
          checked={enabled}
          onChange={() => change.mutate(() => api.connectors.setEnabled({ ...reference, enabled: !enabled }))}
        />
      </span>
    </>
  );
  return (
    <Card title={name} badge={header}>
      <p className={styles.code}>{target}</p>
      {problem && connector.on && problem.code !== 'connectorNeedsSignIn' && (
        <ProblemNote problem={problem} />
      )}
      {test.data && !problem && <output>{t('connectors.works')}</output>}
      <ErrorNote error={change.error ?? signIn.error ?? (connector.on ? undefined : test.error)} />
      {isUsable && toolCount !== null && (
        <Disclosure label={t('connectors.tools', { count: toolCount })}>
          <Tools {...reference} />
        </Disclosure>
      )}
      <ButtonRow>
        {awaitsTrust && (
          <Button variant="primary" onClick={() => setDialog('trust')}>
            {t('connectors.trust.review')}
          </Button>
        )}
        {isUsable && (
          <Button busy={test.isPending} onClick={() => test.mutate(reference)}>
            {t('connectors.test')}
          </Button>
        )}
        {isUsable && connector.transport !== 'stdio' && (needsSignIn || connector.signIn !== 'done') && (
          <Button
            variant={needsSignIn ? 'primary' : 'quiet'}
            busy={signIn.isPending}
            onClick={() => signIn.mutate(reference)}
          >
            {t('connectors.signIn.action')}
          </Button>
        )}
        {connector.signIn === 'done' &&
          quiet(t('connectors.signIn.out'), () => change.mutate(() => api.connectors.signOut(reference)))}
        {isUsable && quiet(t('connectors.log'), () => setDialog('log'))}
        {!isDeclared && quiet(t('connectors.edit'), () => setDialog('edit'))}
        {!isDeclared && quiet(t('connectors.remove.action'), () => setDialog('remove'))}
        {isDeclared &&
          connector.on &&
          quiet(t('connectors.trust.withdraw'), () =>
            change.mutate(() => api.connectors.trust({ ...reference, revision: null })),
          )}
      </ButtonRow>
      {dialog === 'edit' && <ConnectorDialog connector={connector} onClose={close} />}
      {dialog === 'trust' && <TrustDialog connector={connector} onClose={close} />}
      {dialog === 'remove' && <RemoveDialog connector={connector} onClose={close} />}
      {dialog === 'log' && (
        <Dialog title={t('connectors.logOf', { name })} onClose={close}>
          <Log {...reference} />
        </Dialog>
      )}
      {signIn.data && connector.signIn === 'waiting' && (
        <SignInDialog name={name} url={signIn.data.url} onClose={signIn.reset} />
      )}
    </Card>
  );
}

function Tools(input: Reference): ReactNode {
  const tools = useQuery(queries.connectors.tools.queryOptions({ input }));
  if (!tools.data) return <Pending query={tools} />;
  return (
    <dl className={styles.tools}>
      {tools.data.map(({ name, description }) => (
        <div key={name}>
          <dt className={styles.code}>{name}</dt>
          <dd title={description}>{description}</dd>
        </div>
      ))}
    </dl>
  );
}

function Log(input: Reference): ReactNode {
  const { t } = useTranslation();
  const log = useQuery(
    queries.connectors.log.queryOptions({ input, staleTime: 0, refetchInterval: LOG_REFRESH_MS }),
  );
  if (!log.data) return <Pending query={log} />;
  return log.data.text ? <Output text={log.data.text} /> : <Hint>{t('connectors.emptyLog')}</Hint>;
}

function RemoveDialog({
  connector: { id, projectId, name },
  onClose,
}: {
  connector: Connector;
  onClose: () => void;
}): ReactNode {
  const { t } = useTranslation();
  const remove = useMutation(queries.connectors.remove.mutationOptions({ onSuccess: onClose }));
  return (
    <Dialog title={t('connectors.remove.question', { name })} onClose={onClose}>
      <p>{t('connectors.remove.hint')}</p>
      <DialogActions error={remove.error}>
        <Button variant="danger" busy={remove.isPending} onClick={() => remove.mutate({ id, projectId })}>
          {t('connectors.remove.action')}
        </Button>
        <Button onClick={onClose}>{t('common.cancel')}</Button>
      </DialogActions>
    </Dialog>
  );
}
