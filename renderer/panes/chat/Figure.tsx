import { skipToken, useQuery } from '@tanstack/react-query';
import { type ReactNode, use } from 'react';
import { useTranslation } from 'react-i18next';
import { useImageUrl } from '../../files/content.ts';
import { type FileTarget, nameOf } from '../../files/file-target.ts';
import { queries } from '../../host/queries.ts';
import { Badge } from '../../ui/Status.tsx';
import { openFile } from '../open.ts';
import { ChatContext } from './chat-context.ts';
import styles from './Rows.module.css';
import type { ProducedFile } from './rows.ts';

/** A figure as its turn made it, so that the words beside it stay true once the file is drawn again. */
export function Figure({ path, runId }: ProducedFile): ReactNode {
  const { t } = useTranslation();
  const { projectId } = use(ChatContext);
  const run = useQuery(queries.runs.get.queryOptions({ input: runId ? { projectId, runId } : skipToken }));
  const now = useQuery(queries.provenance.trace.queryOptions({ input: { projectId, path } }));
  const made = run.data?.outputs.find((output) => output.path === path)?.sha256;
  const changed = made !== undefined && now.data !== undefined && now.data.sha256 !== made;
  const file = { projectId, path, sha256: changed ? made : undefined };
  return (
    <button type="button" className={styles.figure} title={path} onClick={() => openFile(file)}>
      {run.isLoading || now.isLoading ? <img alt="" /> : <Picture {...file} />}
      <span className={styles.line}>
        <span className={styles.target}>{nameOf(path)}</span>
        {changed && <Badge>{t('run.changed')}</Badge>}
      </span>
    </button>
  );
}

function Picture(file: FileTarget): ReactNode {
  const { content, error } = useImageUrl(file);
  return !error && <img src={content} alt="" />;
}
