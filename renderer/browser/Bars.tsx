import { ArrowLeft, RotateCw, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { Browsing } from '../../shared/domain/browser.ts';
import { Button, IconButton } from '../ui/Button.tsx';
import { Input } from '../ui/Field.tsx';
import styles from './Browser.module.css';
import type { Send } from './use-gestures.ts';

interface BarProps {
  browsing: Browsing;
  send: Send;
  children: ReactNode;
}

export function AddressBar({ browsing, send, children }: BarProps): ReactNode {
  const { t } = useTranslation();
  const [typed, setTyped] = useState<string>();
  const { tabs, current, holder } = browsing;
  const isHeld = holder === 'person';
  return (
    <form
      className={styles.bar}
      onSubmit={(event) => {
        event.preventDefault();
        if (typed?.trim()) send({ type: 'open', url: typed });
        setTyped(undefined);
      }}
    >
      {isHeld && current && (
        <>
          <IconButton icon={ArrowLeft} label={t('browser.back')} onClick={() => send({ type: 'back' })} />
          <IconButton icon={RotateCw} label={t('browser.reload')} onClick={() => send({ type: 'reload' })} />
        </>
      )}
      <Input
        aria-label={t('browser.address')}
        placeholder={t('browser.address')}
        inputMode="url"
        autoCapitalize="off"
        readOnly={!isHeld}
        value={typed ?? tabs.find(({ id }) => id === current)?.url ?? ''}
        onChange={({ target }) => setTyped(target.value)}
        onBlur={() => setTyped(undefined)}
      />
      {children}
    </form>
  );
}

export function TabStrip({ browsing: { tabs, current, holder }, send, children }: BarProps): ReactNode {
  const { t } = useTranslation();
  const isHeld = holder === 'person';
  return (
    <div className={styles.tabs}>
      {tabs.map(({ id, title, url }) => (
        <div key={id} className={styles.tab} data-current={id === current}>
          <Button
            variant="quiet"
            aria-pressed={id === current}
            disabled={!isHeld}
            onClick={() => send({ type: 'show', tab: id })}
          >
            <span>{title || url}</span>
          </Button>
          {isHeld && id === current && (
            <IconButton
              icon={X}
              label={t('browser.closeTab', { title: title || url })}
              onClick={() => send({ type: 'close', tab: id })}
            />
          )}
        </div>
      ))}
      {children}
    </div>
  );
}
