import type { ReactNode } from 'react';
import { type FileTarget, folderOf } from '../../files/file-target.ts';
import { Markdown } from '../../markdown/Markdown.tsx';
import styles from './Viewer.module.css';
import { WithText } from './WithText.tsx';

export default function MarkdownViewer({ file }: { file: FileTarget }): ReactNode {
  return (
    <WithText file={file}>
      {(text) => (
        <div className={styles.fill}>
          <article className={styles.document}>
            <Markdown text={text} projectId={file.projectId} folder={folderOf(file.path)} />
          </article>
        </div>
      )}
    </WithText>
  );
}
