import { type ReactNode, useEffect, useState } from 'react';
import type { FileTarget } from '../../files/file-target.ts';
import { createModel, type editor } from '../editor/monaco/monaco.ts';
import { useCodeView } from '../editor/monaco/use-code-view.ts';
import styles from './Viewer.module.css';

import { WithText } from './WithText.tsx';

export default function TextViewer({
  paneId,
  file,
  whyCut,
}: {
  paneId: string;
  file: FileTarget;
  whyCut?: string;
}): ReactNode {
  return (
    <WithText file={file} whyCut={whyCut}>
      {(text) => <Code paneId={paneId} path={file.path} text={text} />}
    </WithText>
  );
}

function Code({ paneId, path, text }: { paneId: string; path: string; text: string }): ReactNode {
  const [model, setModel] = useState<editor.ITextModel>();
  const { ref, view } = useCodeView({ paneId, path, model, readOnly: true });
  useEffect(() => {
    const created = createModel('', path);
    // oxlint-disable-next-line react/set-state-in-effect -- A model lives outside React, and must be disposed of.
    setModel(created);
    return () => created.dispose();
  }, [path]);
  useEffect(() => {
    const position = view?.saveViewState() ?? null;
    view?.setValue(text);
    view?.restoreViewState(position);
  }, [view, text]);

  return <div ref={ref} className={styles.editor} />;
}
