import type { ReactNode } from 'react';
import type { FileTarget } from '../../files/file-target.ts';
import { updatePaneState } from '../../layout/store.ts';
import type { PaneProps } from '../pane-kind.ts';
import { Inspector } from './inspector/Inspector.tsx';
import styles from './Viewer.module.css';

interface InspectedProps extends PaneProps<FileTarget & { madeByOpen?: boolean }> {
  /** Takes the inspector's place. */
  footer?: ReactNode;
  children: ReactNode;
}

/** A file's content, with where it came from below it or beside it. */
export function Inspected({ paneId, state, footer, children }: InspectedProps): ReactNode {
  const open = state.madeByOpen === true;
  return (
    <div className={styles.file}>
      <div className={styles.view}>{children}</div>
      {footer ?? (
        <Inspector file={state} open={open} onToggle={() => updatePaneState(paneId, { madeByOpen: !open })} />
      )}
    </div>
  );
}
