import { type ReactNode, Suspense } from 'react';
import { useTranslation } from 'react-i18next';
import type { FileTarget } from '../../files/file-target.ts';
import { updatePaneState } from '../../layout/store.ts';
import { useTrace } from '../../provenance/queries.ts';
import { LinkButton } from '../../ui/Button.tsx';
import { Inline } from '../../ui/Facts.tsx';
import { Note } from '../../ui/Note.tsx';
import { Waiting } from '../../ui/Waiting.tsx';
import { openFile, openHistory } from '../open.ts';
import type { PaneProps } from '../pane-kind.ts';
import { Inspector } from './inspector/Inspector.tsx';
import styles from './Viewer.module.css';
import { viewerFor } from './viewers.ts';

export default function FilePane({
  paneId,
  state,
}: PaneProps<FileTarget & { madeByOpen?: boolean }>): ReactNode {
  const { View } = viewerFor(state.path);
  const open = state.madeByOpen === true;
  return (
    <div className={styles.file}>
      <div className={styles.view}>
        <Suspense fallback={<Waiting fill />}>
          <View file={state} />
        </Suspense>
      </div>
      {state.sha256 ? (
        <VersionNote {...state} />
      ) : (
        <Inspector file={state} open={open} onToggle={() => updatePaneState(paneId, { madeByOpen: !open })} />
      )}
    </div>
  );
}

function VersionNote({ projectId, path, sha256 }: FileTarget): ReactNode {
  const { t } = useTranslation();
  const present = useTrace({ projectId, path }).data?.sha256;
  return (
    <Note>
      <Inline>
        {t('viewer.version')}
        {present && <span>{t(present === sha256 ? 'viewer.sameNow' : 'viewer.changedSince')}</span>}
        {present && (
          <LinkButton onClick={() => openFile({ projectId, path })}>{t('viewer.openPresent')}</LinkButton>
        )}
        <LinkButton onClick={() => openHistory({ projectId, path, sha256 })}>{t('history.title')}</LinkButton>
      </Inline>
    </Note>
  );
}
