import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { PageDialog } from '../../shared/domain/browser.ts';
import { Button, ButtonRow } from '../ui/Button.tsx';
import { Input } from '../ui/Field.tsx';
import { Note } from '../ui/Note.tsx';
import type { Send } from './use-gestures.ts';

/** A page's own dialogs are no part of its picture. */
export function PageDialogNote({
  dialog: { type, message },
  send,
}: {
  dialog: PageDialog;
  send?: Send;
}): ReactNode {
  const { t } = useTranslation();
  const [text, setText] = useState('');
  return (
    <Note>
      <p>{type === 'beforeunload' ? t('browser.leave') : t('browser.dialog', { message })}</p>
      {send && type === 'prompt' && (
        <Input aria-label={message} value={text} onChange={({ target }) => setText(target.value)} />
      )}
      {send && (
        <ButtonRow>
          <Button onClick={() => send({ type: 'answer', accept: true, text })}>{t('browser.accept')}</Button>
          {type !== 'alert' && (
            <Button onClick={() => send({ type: 'answer', accept: false })}>{t('common.cancel')}</Button>
          )}
        </ButtonRow>
      )}
    </Note>
  );
}
