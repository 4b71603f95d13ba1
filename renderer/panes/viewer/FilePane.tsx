import { type ReactNode, Suspense } from 'react';
import { useTranslation } from 'react-i18next';
import type { FileTarget } from '../../files/file-target.ts';
import { updatePaneState } from '../../layout/store.ts';
import { Note } from '../../ui/Note.tsx';
import { Waiting } from '../../ui/Waiting.tsx';
import type { PaneProps } from '../pane-kind.ts';
import { MadeBy } from './made-by/MadeBy.tsx';
import styles from './Viewer.module.css';
import { viewerFor } from './viewers.ts';

export default function FilePane({
  paneId,
  state,
}: PaneProps<FileTarget & { madeByOpen?: boolean }>): ReactNode {
  const { t } = useTranslation();
  const { View } = viewerFor(state.path);
  const open = state.madeByOpen === true;
  return (
    <>
      <div className={styles.view}>
        <Suspense fallback={<Waiting fill />}>
          <View file={state} />
        </Suspense>
      </div>
      {state.sha256 ? (
        <Note>{t('viewer.version')}</Note>
      ) : (
        <MadeBy file={state} open={open} onToggle={() => updatePaneState(paneId, { madeByOpen: !open })} />
      )}
    </>
  );
}
