import { X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { reportOf } from '../../shared/problems/problem.ts';
import { useConnection } from '../host/connection.ts';
import { useLayout } from '../layout/store.ts';
import { IconButton, LinkButton } from '../ui/Button.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { ProblemText } from '../ui/Note.tsx';
import { Spinner } from '../ui/Waiting.tsx';
import styles from './App.module.css';
import { SignInForm } from './SignInForm.tsx';
import { needsSignIn } from './startup.ts';

export function Banners(): ReactNode {
  const { t } = useTranslation();
  const online = useConnection((state) => state.online);
  const failure = useLayout((state) => state.failure);
  const rearranged = useLayout((state) => state.rearranged);
  return (
    <>
      {!online && <Disconnected />}
      {failure !== null && (
        <output className={styles.banner}>
          <span>
            {t('layout.notSaved')} <ProblemText problem={reportOf(failure)} />
          </span>
        </output>
      )}
      {rearranged && (
        <output className={styles.banner}>
          {t('layout.rearranged')}
          <IconButton
            icon={X}
            label={t('common.close')}
            onClick={() => useLayout.setState({ rearranged: false })}
          />
        </output>
      )}
    </>
  );
}

function Disconnected(): ReactNode {
  const { t } = useTranslation();
  const refused = useConnection(({ failure }) => needsSignIn(failure));
  const [signingIn, setSigningIn] = useState(false);
  if (!refused) {
    return (
      <output className={styles.banner}>
        <Spinner />
        {t('connection.lost')}
      </output>
    );
  }
  return (
    <output className={styles.banner}>
      {t('connection.refused')}
      <LinkButton onClick={() => setSigningIn(true)}>{t('signIn.submit')}</LinkButton>
      {signingIn && (
        <Dialog title={t('signIn.title')} onClose={() => setSigningIn(false)}>
          <SignInForm />
        </Dialog>
      )}
    </output>
  );
}
