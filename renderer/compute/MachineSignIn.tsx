import { useMutation, useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { SignInPrompt } from '../../shared/domain/machine.ts';
import { queries } from '../host/queries.ts';
import { useRights } from '../host/rights.ts';
import { Hint } from '../ui/Arrange.tsx';
import { Button } from '../ui/Button.tsx';
import { Dialog, DialogActions } from '../ui/Dialog.tsx';
import { Form, TextField } from '../ui/Field.tsx';
import styles from './Compute.module.css';

/** Whatever `ssh` is asking, wherever the user is in the window. */
export function MachineSignIn(): ReactNode {
  const { canOperate } = useRights();
  const prompt = useQuery(queries.machines.prompts.queryOptions({ enabled: canOperate })).data?.[0];
  return prompt && <PromptDialog key={prompt.id} {...prompt} />;
}

function PromptDialog({ id, machine, text, kind }: SignInPrompt): ReactNode {
  const { t } = useTranslation();
  const [secret, setSecret] = useState('');
  const answer = useMutation(queries.machines.answer.mutationOptions({ gcTime: 0 }));
  const isKey = kind === 'hostKey';
  const decline = (): void => answer.mutate({ id, secret: isKey ? 'no' : null });
  return (
    <Dialog title={t(`compute.signIn.${kind}.title`, { machine })} onClose={decline}>
      <Form onSubmit={() => answer.mutate({ id, secret: isKey ? 'yes' : secret })}>
        <pre className={styles.command}>{text.replace(/\s*Are you sure you want to continue.*/s, '')}</pre>
        {!isKey && (
          <TextField
            type="password"
            label={t('compute.signIn.answer')}
            value={secret}
            onChange={({ target }) => setSecret(target.value)}
          />
        )}
        <Hint>{t(`compute.signIn.${kind}.hint`)}</Hint>
        <DialogActions error={answer.error}>
          <Button type="submit" variant="primary" busy={answer.isPending}>
            {t(`compute.signIn.${kind}.confirm`)}
          </Button>
          <Button onClick={decline}>{t('common.cancel')}</Button>
        </DialogActions>
      </Form>
    </Dialog>
  );
}
