import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { FileChange } from '../../../shared/domain/session-event.ts';
import styles from './Rows.module.css';

const HUNK = /^@@ -\d+(?:,\d+)? \+(\d+).*/;
const NEW_FILE = /^@@ -0,0 .*\n/;

/** Neighbouring lines with the same sign share an element, so a long diff stays light. */
export function Diff({ change }: { change: FileChange }): ReactNode {
  const { t } = useTranslation();
  const stretches: string[][] = [];
  for (const line of change.patch.replace(NEW_FILE, '').trimEnd().split('\n')) {
    const last = stretches.at(-1);
    if (last && last[0]?.[0] === line[0]) last.push(line);
    else stretches.push([line]);
  }
  return (
    <pre className={styles.diff}>
      {stretches.map((lines, index) => (
        <span key={index} data-sign={lines[0]?.[0]}>
          {lines.join('\n').replace(HUNK, (_header, line) => t('chat.fromLine', { line }))}
        </span>
      ))}
    </pre>
  );
}
