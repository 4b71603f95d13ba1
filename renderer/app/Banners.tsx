import { X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { type ProblemReport, reportOf } from '../../shared/problems/problem.ts';
import { showFailure, useFailure } from '../commands/failure.ts';
import { ComputerBanner } from '../computer/ComputerBanner.tsx';
import { needsSignIn } from '../host/access.ts';
import { useConnection } from '../host/connection.ts';
import { updateLayout, useLayout } from '../layout/store.ts';
import { IconButton, LinkButton } from '../ui/Button.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { ProblemText } from '../ui/Note.tsx';
import { Spinner } from '../ui/Waiting.tsx';
import styles from './App.module.css';
import { SignInForm } from './SignInForm.tsx';

export function Banners(): ReactNode {
  const { t } = useTranslation();
  const online = useConnection((state) => state.online);
  const failure = useLayout((state) => state.failure);
  const notice = useLayout(({ layout }) => layout.notice);
  const refusal = useFailure((state) => state.failure);
  return (
    <>
      {!online && <Disconnected />}
      <ComputerBanner />
      {failure !== null && (
        <output className={styles.banner}>
          <span>
            {t('layout.notSaved')} <ProblemText problem={reportOf(failure)} />
          </span>
        </output>
      )}
      {notice && <Dismissible problem={notice} onClose={() => updateLayout({ notice: null })} />}
      {refusal !== null && <Dismissible problem={reportOf(refusal)} onClose={() => showFailure(null)} />}
    </>
  );
}

function Dismissible({ problem, onClose }: { problem: ProblemReport; onClose: () => void }): ReactNode {
  const { t } = useTranslation();
  return (
    <div className={styles.banner} role="alert">
      <span>
        <ProblemText problem={problem} />
      </span>
      <IconButton icon={X} label={t('common.close')} onClick={onClose} />
    </div>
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
