import type { KeyboardEvent, ReactNode, Ref } from 'react';
import { useTranslation } from 'react-i18next';
import styles from './Browser.module.css';
import type { Send } from './use-gestures.ts';

const NAMED_KEY = /^(?:Enter|Tab|Backspace|Delete|Home|End|Page(?:Up|Down)|Arrow\w+)$/;

function keyOf({ key, ctrlKey, metaKey, shiftKey }: KeyboardEvent): string | undefined {
  if ((ctrlKey || metaKey) && /^[az]$/.test(key)) return `ControlOrMeta+${key}`;
  return NAMED_KEY.test(key) ? `${shiftKey ? 'Shift+' : ''}${key}` : undefined;
}

/** An unseen field, so that pasting, input methods and a phone's keyboard all work on a picture. */
export function KeyCatcher({ ref, send }: { ref: Ref<HTMLInputElement>; send: Send }): ReactNode {
  const { t } = useTranslation();
  const passOn = (field: HTMLInputElement): void => {
    if (field.value !== '') send({ type: 'text', text: field.value });
    field.value = '';
  };
  return (
    <input
      ref={ref}
      className={styles.keys}
      aria-label={t('browser.keys')}
      autoComplete="off"
      autoCapitalize="off"
      autoCorrect="off"
      spellCheck={false}
      onInput={({ nativeEvent, currentTarget }) => nativeEvent.isComposing || passOn(currentTarget)}
      onCompositionEnd={({ currentTarget }) => passOn(currentTarget)}
      onKeyDown={(event) => {
        // Tab belongs to the page, so this is the way out.
        if (event.key === 'Escape') event.currentTarget.blur();
        const key = event.nativeEvent.isComposing ? undefined : keyOf(event);
        if (!key) return;
        event.preventDefault();
        send({ type: 'key', key });
      }}
    />
  );
}
