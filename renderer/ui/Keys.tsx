import type { ReactNode } from 'react';
import styles from './Floating.module.css';

/** A shortcut, at the end of a row. It is no part of the row's name. */
export function Keys({ label }: { label: string | undefined }): ReactNode {
  return (
    label && (
      <kbd className={styles.keys} aria-hidden>
        {label}
      </kbd>
    )
  );
}
