import type { ReactNode } from 'react';
import work from '../agent/Work.module.css';
import { useImageUrl } from '../files/content.ts';
import { type FileTarget, nameOf } from '../files/file-target.ts';
import { isImage } from '../files/file-types.ts';
import { openFile } from '../panes/open.ts';
import { FileLink } from '../provenance/FileLink.tsx';
import styles from './Investigations.module.css';

const MAX_SHOWN = 12;

/** Each as it was recorded. */
export function Figures({
  figures,
  projectId,
}: {
  figures: { path: string; sha256: string }[];
  projectId: string;
}): ReactNode {
  if (figures.length === 0) return null;
  return (
    <div className={styles.figures}>
      {figures.map(({ path, sha256 }, index) => {
        const Shown = isImage(path) && index < MAX_SHOWN ? Figure : FileLink;
        return <Shown key={path} projectId={projectId} path={path} sha256={sha256} />;
      })}
    </div>
  );
}

function Figure(file: FileTarget): ReactNode {
  const { content, error } = useImageUrl(file);
  if (error) return <FileLink {...file} />;
  return (
    <button type="button" className={work.figure} title={file.path} onClick={() => openFile(file)}>
      <img src={content} alt={nameOf(file.path)} />
    </button>
  );
}
