import { type ReactNode, use } from 'react';
import { useTranslation } from 'react-i18next';
import { useImageUrl } from '../../files/content.ts';
import { type FileTarget, nameOf } from '../../files/file-target.ts';
import { iconOfFile, isImage } from '../../files/file-types.ts';
import { Button } from '../../ui/Button.tsx';
import { openFile } from '../open.ts';
import { ChatContext, useExpanded } from './chat-context.ts';
import styles from './Rows.module.css';

const MAX_FIGURES = 4;
const FIRST_CARDS = 8;

export function ProducedFiles({ id, paths }: { id: string; paths: string[] }): ReactNode {
  const { t } = useTranslation();
  const { projectId } = use(ChatContext);
  const [expanded, expand] = useExpanded(id);
  const figures = paths.filter(isImage).slice(0, MAX_FIGURES);
  const others = paths.filter((path) => !figures.includes(path));
  const cards = expanded ? others : others.slice(0, FIRST_CARDS);
  return (
    <div className={styles.files}>
      {figures.length > 0 && (
        <div className={styles.figures}>
          {figures.map((path) => (
            <Figure key={path} projectId={projectId} path={path} />
          ))}
        </div>
      )}
      {cards.map((path) => (
        <Button key={path} icon={iconOfFile(path)} title={path} onClick={() => openFile({ projectId, path })}>
          <span className={styles.name}>{nameOf(path)}</span>
        </Button>
      ))}
      {cards.length < others.length && (
        <Button variant="quiet" onClick={expand}>
          {t('chat.moreFiles', { count: others.length - cards.length })}
        </Button>
      )}
    </div>
  );
}

function Figure(file: FileTarget): ReactNode {
  const { content, error } = useImageUrl(file);
  return (
    <button type="button" className={styles.figure} title={file.path} onClick={() => openFile(file)}>
      {!error && <img src={content} alt="" />}
      <span className={styles.line}>
        <span className={styles.target}>{nameOf(file.path)}</span>
      </span>
    </button>
  );
}
