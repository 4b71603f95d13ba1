import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { Attempt } from '../../shared/domain/comparison.ts';
import work from '../agent/Work.module.css';
import { useImageUrl } from '../files/content.ts';
import type { FileTarget } from '../files/file-target.ts';
import { isImage } from '../files/file-types.ts';
import { openFile } from '../panes/open.ts';
import { Stack } from '../ui/Arrange.tsx';
import { LinkButton } from '../ui/Button.tsx';
import { Inline, Quiet, ShortList } from '../ui/Facts.tsx';
import { Badge } from '../ui/Status.tsx';
import styles from './Comparisons.module.css';

const FIGURES_SHOWN = 6;

export function Figures({ attempt: { changes, projectId } }: { attempt: Attempt }): ReactNode {
  const figures = changes
    .filter(({ kind, path }) => kind !== 'deleted' && isImage(path))
    .slice(0, FIGURES_SHOWN);
  return (
    <Stack>
      {projectId && figures.map(({ path }) => <Figure key={path} projectId={projectId} path={path} />)}
    </Stack>
  );
}

function Figure(file: FileTarget): ReactNode {
  const { content } = useImageUrl(file);
  return (
    content && (
      <button type="button" className={work.figure} title={file.path} onClick={() => openFile(file)}>
        <img src={content} alt={file.path} />
      </button>
    )
  );
}

export function ChangedFiles({
  attempt,
  showsClashes,
}: {
  attempt: Attempt;
  showsClashes: boolean;
}): ReactNode {
  const { t } = useTranslation();
  const { changes, changeCount, projectId } = attempt;
  return (
    <div className={styles.files}>
      <ShortList items={changes}>
        {({ path, kind, clash }) => (
          <Inline>
            {projectId && kind !== 'deleted' ? (
              <LinkButton onClick={() => openFile({ projectId, path })}>{path}</LinkButton>
            ) : (
              path
            )}
            <Quiet>{t(`comparisons.kind.${kind}`)}</Quiet>
            {clash && showsClashes && <Badge tone="warning">{t('comparisons.clash')}</Badge>}
          </Inline>
        )}
      </ShortList>
      {changeCount > changes.length && <Quiet>{t('comparisons.fileCount', { count: changeCount })}</Quiet>}
    </div>
  );
}
