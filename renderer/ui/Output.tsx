import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import styles from './Output.module.css';
import { plainOutput } from './plain-output.ts';

/** What a program printed. It follows the end as more arrives. */
export function Output({ text }: { text: string }): ReactNode {
  const { t } = useTranslation();
  return (
    // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- It scrolls, so the keyboard must reach it.
    <div className={styles.output} role="log" aria-live="off" aria-label={t('run.printed')} tabIndex={0}>
      <pre>{plainOutput(text)}</pre>
    </div>
  );
}
