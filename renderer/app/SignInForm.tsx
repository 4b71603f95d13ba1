import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { Problem } from '../../shared/problems/problem.ts';
import { accepts, rememberToken } from '../host/access.ts';
import { Hint } from '../ui/Arrange.tsx';
import { Button, ButtonRow } from '../ui/Button.tsx';
import { Form, TextField } from '../ui/Field.tsx';
import { ErrorNote, Sentence } from '../ui/Note.tsx';
import { start } from './startup.ts';

async function signInWith(token: string): Promise<void> {
  if (!(await accepts(token))) throw new Problem('tokenRefused');
  rememberToken(token);
  await start();
}

export function SignInForm(): ReactNode {
  const { t } = useTranslation();
  const [token, setToken] = useState('');
  const signIn = useMutation({ mutationFn: signInWith });
  return (
    <Form onSubmit={() => signIn.mutate(token.trim())}>
      <Hint>
        <Sentence text={t('signIn.how')} />
      </Hint>
      <TextField
        label={t('signIn.token')}
        type="password"
        required
        value={token}
        onChange={(event) => setToken(event.target.value)}
      />
      <ErrorNote error={signIn.error} />
      <ButtonRow>
        <Button type="submit" variant="primary" busy={signIn.isPending}>
          {t('signIn.submit')}
        </Button>
      </ButtonRow>
    </Form>
  );
}
