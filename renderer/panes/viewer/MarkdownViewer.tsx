import type { ReactNode } from 'react';
import { FRONT_MATTER } from '../../../shared/domain/manuscript.ts';
import { type FileTarget, folderOf } from '../../files/file-target.ts';
import { Markdown } from '../../markdown/Markdown.tsx';
import type { ViewProps } from './view-props.ts';
import styles from './Viewer.module.css';
import { WithText } from './WithText.tsx';

export default function MarkdownViewer({ file }: ViewProps): ReactNode {
  return <WithText file={file}>{(text) => <MarkdownPage file={file} text={text} />}</WithText>;
}

export function MarkdownPage({ file, text }: { file: FileTarget; text: string }): ReactNode {
  return (
    <div className={styles.fill}>
      <article className={styles.document}>
        <Markdown
          text={text.replace(FRONT_MATTER, '````yaml\n$1\n````')}
          projectId={file.projectId}
          folder={folderOf(file.path)}
        />
      </article>
    </div>
  );
}
