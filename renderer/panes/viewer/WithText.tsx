import { Binary } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { MAX_TEXT_BYTES, useText } from '../../files/content.ts';
import type { FileTarget } from '../../files/file-target.ts';
import { EmptyState, Hint } from '../../ui/Arrange.tsx';
import { formatBytes } from '../../ui/format.ts';
import { Note } from '../../ui/Note.tsx';
import { Pending } from '../../ui/Pending.tsx';
import styles from './Viewer.module.css';

/** Hands a file's text to a viewer, or says why there is none. */
export function WithText({
  file,
  whyCut,
  children,
}: {
  file: FileTarget;
  whyCut?: string;
  children: (text: string) => ReactNode;
}): ReactNode {
  const { t } = useTranslation();
  const { content, error, retry } = useText(file);
  if (error || !content) return <Pending query={{ error, refetch: retry }} fill />;
  if (content.text === null) return <NotText />;
  return (
    <>
      {content.truncated && (
        <div className={styles.notice}>
          <Note>
            <p>
              {whyCut} {t('viewer.truncated', { size: formatBytes(MAX_TEXT_BYTES) })}
            </p>
          </Note>
        </div>
      )}
      {children(content.text)}
    </>
  );
}

export function NotText(): ReactNode {
  const { t } = useTranslation();
  return (
    <EmptyState icon={Binary} title={t('viewer.binary')}>
      <Hint>{t('viewer.binaryHint')}</Hint>
    </EmptyState>
  );
}
