import { X } from 'lucide-react';
import { Dialog as Primitive } from 'radix-ui';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { ButtonRow, IconButton } from './Button.tsx';
import { classes } from './classes.ts';
import { isTouch } from './device.ts';
import styles from './Floating.module.css';
import { ErrorNote } from './Note.tsx';

interface DialogProps {
  title: string;
  onClose: () => void;
  children: ReactNode;
}

/** These dialogs have no trigger for Radix to return to, so the keyboard goes back to wherever it was. */
function useReturnOfFocus(): (event: Event) => void {
  const [opener] = useState(document.activeElement as HTMLElement | null);
  return (event) => {
    event.preventDefault();
    if (document.activeElement === document.body) opener?.focus();
  };
}

/** Open for as long as it is rendered. A stray click outside does not discard what was typed. */
export function Dialog({ title, onClose, children }: DialogProps): ReactNode {
  const { t } = useTranslation();
  const returnFocus = useReturnOfFocus();
  return (
    <Primitive.Root open onOpenChange={onClose}>
      <Primitive.Portal>
        <Primitive.Overlay className={styles.scrim} />
        <Primitive.Content
          className={classes(styles.floating, styles.dialog)}
          aria-describedby={undefined}
          onInteractOutside={(event) => event.preventDefault()}
          onOpenAutoFocus={focusFirstField}
          onCloseAutoFocus={returnFocus}
        >
          <header>
            <Primitive.Title>{title}</Primitive.Title>
            <IconButton icon={X} label={t('common.close')} onClick={onClose} />
          </header>
          <div className={styles.dialogBody}>{children}</div>
        </Primitive.Content>
      </Primitive.Portal>
    </Primitive.Root>
  );
}

/** With no header or margins, for a quick choice. A click outside closes it. */
export function BareDialog({ title, onClose, children }: DialogProps): ReactNode {
  const returnFocus = useReturnOfFocus();
  return (
    <Primitive.Root open onOpenChange={onClose}>
      <Primitive.Portal>
        <Primitive.Content
          className={classes(styles.floating, styles.dialog, styles.bare)}
          aria-describedby={undefined}
          onCloseAutoFocus={returnFocus}
        >
          <Primitive.Title hidden>{title}</Primitive.Title>
          {children}
        </Primitive.Content>
      </Primitive.Portal>
    </Primitive.Root>
  );
}

/** A dialog's buttons, and why the last press failed. They stay in view while a long body scrolls. */
export function DialogActions({ error, children }: { error?: unknown; children: ReactNode }): ReactNode {
  return (
    <div className={styles.actions}>
      <ErrorNote error={error} />
      <ButtonRow>{children}</ButtonRow>
    </div>
  );
}

function focusFirstField(event: Event): void {
  const dialog = event.target as HTMLElement;
  event.preventDefault();
  const field = dialog.querySelector<HTMLElement>(
    'input:not([type=checkbox], [type=radio]), textarea:read-write',
  );
  (field && !isTouch() ? field : dialog).focus();
}
