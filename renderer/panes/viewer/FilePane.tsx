import { type ReactNode, Suspense, useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { FileTarget } from '../../files/file-target.ts';
import { FileBar } from '../../files/FileBar.tsx';
import { viewerFor } from '../../files/openers.ts';
import { useTrace } from '../../provenance/queries.ts';
import { LinkButton } from '../../ui/Button.tsx';
import { ErrorBoundary } from '../../ui/ErrorBoundary.tsx';
import { Inline } from '../../ui/Facts.tsx';
import { Note } from '../../ui/Note.tsx';
import { Waiting } from '../../ui/Waiting.tsx';
import { useIsUnsaved } from '../editor/buffers.ts';
import { openFile, openHistory } from '../open.ts';
import type { PaneProps } from '../pane-kind.ts';
import { Inspected } from './Inspected.tsx';
import { OpenAsText } from './Unreadable.tsx';
import styles from './Viewer.module.css';
import { VIEWERS } from './viewers.ts';

export default function FilePane({
  paneId,
  state,
}: PaneProps<FileTarget & { madeByOpen?: boolean; viewer?: string }>): ReactNode {
  const { t } = useTranslation();
  const { projectId, path, sha256 } = state;
  const [toolbar, setToolbar] = useState<HTMLElement | null>(null);
  const file = { projectId, path, sha256 };
  const id = viewerFor(path, state.viewer);
  const isUnsaved = useIsUnsaved(file) && !sha256;
  const { View } = VIEWERS[id];
  const tools = <div ref={setToolbar} className={styles.tools} />;
  return (
    <Inspected paneId={paneId} state={state} footer={sha256 && <VersionNote {...state} />}>
      {sha256 ? (
        tools
      ) : (
        <FileBar file={{ projectId, path }} shownIn={id}>
          {tools}
        </FileBar>
      )}
      {isUnsaved && (
        <div className={styles.unsaved}>
          <Note>{t('viewer.unsaved')}</Note>
        </div>
      )}
      <ErrorBoundary key={id} remedy={<OpenAsText file={file} />}>
        <Suspense fallback={<Waiting fill />}>
          <View paneId={paneId} file={file} saved={{ ...state }} toolbar={toolbar} />
        </Suspense>
      </ErrorBoundary>
    </Inspected>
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
