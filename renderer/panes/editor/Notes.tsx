import { type ReactNode, useEffect, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { useStore } from 'zustand';
import type { TextFile } from '../../../shared/domain/editing.ts';
import { reportOf } from '../../../shared/problems/problem.ts';
import { TextDiff } from '../../compare/TextDiff.tsx';
import { Button, ButtonRow } from '../../ui/Button.tsx';
import { ErrorNote, Note, ProblemNotes } from '../../ui/Note.tsx';
import styles from './Editor.module.css';
import type { TextBuffer } from './text-buffer.ts';

const COMPARE_AFTER_MS = 400;

/** Whatever stands between the text and its file. */
export function DiskNotes({ buffer }: { buffer: TextBuffer }): ReactNode {
  const { t } = useTranslation();
  const { disk, dirty, readError, saveError, keepError } = useStore(buffer.store);
  const locked = disk?.state === 'text' ? disk.locked : null;
  const discard = dirty && <Button onClick={() => buffer.discard()}>{t('editor.discard')}</Button>;
  const failure = readError ?? saveError ?? keepError;
  const isExplained = failure !== undefined && reportOf(failure).code === locked?.code;
  return (
    <>
      {locked && <ProblemNotes problems={[locked]} tone={dirty ? 'warning' : 'info'} />}
      {disk?.state === 'missing' && (
        <Note tone="warning">
          <p>{t('editor.gone')}</p>
          <ButtonRow>
            <Button onClick={() => void buffer.save()}>{t('editor.saveAgain')}</Button>
            {discard}
          </ButtonRow>
        </Note>
      )}
      {(disk?.state === 'binary' || disk?.state === 'large') && (
        <Note tone="warning">
          <p>{t('editor.replaced')}</p>
          <ButtonRow>{discard}</ButtonRow>
        </Note>
      )}
      {!isExplained && (
        <ErrorNote error={failure} onRetry={() => (readError ? buffer.refresh() : buffer.save())} />
      )}
    </>
  );
}

/** Shows what saving would change in a file that was changed from outside. The text stays editable below. */
export function Conflict({ buffer, disk }: { buffer: TextBuffer; disk: TextFile }): ReactNode {
  const { t } = useTranslation();
  const [mine, setMine] = useState(() => buffer.text);
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout>;
    const listener = buffer.store.getState().model?.onDidChangeContent(() => {
      clearTimeout(timer);
      timer = setTimeout(() => setMine(buffer.text), COMPARE_AFTER_MS);
    });
    return () => {
      clearTimeout(timer);
      listener?.dispose();
    };
  }, [buffer]);
  return (
    <section className={styles.conflict} aria-label={t('editor.conflictTitle')}>
      <Note tone="warning">
        <p role="alert">{t('editor.conflict')}</p>
        <ButtonRow>
          <Button onClick={() => void buffer.save(disk.sha256)}>{t('editor.keepMine')}</Button>
          <Button onClick={() => buffer.discard()}>{t('editor.takeTheirs')}</Button>
        </ButtonRow>
      </Note>
      <TextDiff
        before={{ label: t('editor.onDisk'), text: disk.text }}
        after={{ label: t('editor.mine'), text: mine }}
      />
    </section>
  );
}
