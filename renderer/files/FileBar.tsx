import { ClipboardCheck, EllipsisVertical, FileOutput } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { markupOf } from '../../shared/domain/manuscript.ts';
import { reviewedKindOf } from '../../shared/domain/reviewed-kind.ts';
import { useRights } from '../host/rights.ts';
import { openFileWith, openReview } from '../panes/open.ts';
import { IconButton } from '../ui/Button.tsx';
import { Menu, MenuSeparator } from '../ui/Menu.tsx';
import { type FileTarget, folderOf, nameOf } from './file-target.ts';
import { FileMenuItems } from './FileMenu.tsx';
import styles from './Files.module.css';
import { type OpenerId, OPENERS, otherOpener } from './openers.ts';
import { revealInTree } from './tasks.ts';

interface FileBarProps {
  file: FileTarget;
  shownIn: OpenerId;
  /** Items for the top of its menu. */
  menu?: ReactNode;
  children?: ReactNode;
}

/** The row above a file: where it lies, and what can be done with it. */
export function FileBar({ file, shownIn, menu, children }: FileBarProps): ReactNode {
  const { t } = useTranslation();
  const { canOperate } = useRights();
  const folder = folderOf(file.path);
  const isReport = (reviewedKindOf(file.path) ?? 'script') !== 'script';
  const other = otherOpener(file.path, shownIn);
  return (
    <div className={styles.bar}>
      <button
        type="button"
        className={styles.path}
        title={t('tree.showPath', { path: file.path })}
        onClick={() => revealInTree(file)}
      >
        {folder && (
          <>
            <span className={styles.folder}>{folder}</span>
            <span>/</span>
          </>
        )}
        <span className={styles.name}>{nameOf(file.path)}</span>
      </button>
      {children}
      {canOperate && markupOf(file.path) === 'markdown' && shownIn !== 'manuscript' && (
        <IconButton
          icon={FileOutput}
          label={t('manuscript.makePdf')}
          onClick={() => openFileWith('manuscript', file, { state: { preview: 'pdf', isCompileDue: true } })}
        />
      )}
      {isReport && (
        <IconButton icon={ClipboardCheck} label={t('review.open')} onClick={() => openReview(file)} />
      )}
      {other && (
        <IconButton
          icon={OPENERS[other].icon}
          label={t(`tree.openWith.${other}`)}
          onClick={() => openFileWith(other, file)}
        />
      )}
      <Menu trigger={<IconButton icon={EllipsisVertical} label={t('tree.actions')} />}>
        {menu}
        {menu && <MenuSeparator />}
        <FileMenuItems entry={{ ...file, kind: 'file' }} shownIn={shownIn} />
      </Menu>
    </div>
  );
}
