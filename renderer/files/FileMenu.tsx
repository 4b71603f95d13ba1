import {
  ClipboardCheck,
  Copy,
  Download,
  ExternalLink,
  FolderInput,
  FolderOpen,
  History,
  Library,
  TextCursorInput,
  Trash2,
} from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { isDocument } from '../../shared/domain/file-name.ts';
import { reviewedKindOf } from '../../shared/domain/reviewed-kind.ts';
import { canOpenInJupyterLab, openInJupyterLab } from '../environments/jupyter-lab.ts';
import { api } from '../host/connection.ts';
import { bridge } from '../host/native.ts';
import { useProject } from '../host/queries.ts';
import { useRights } from '../host/rights.ts';
import { openFileWith, openHistory, openLiterature, openReview } from '../panes/open.ts';
import { endsIn } from '../panes/viewer/viewer.ts';
import { copyText } from '../ui/CopyButton.tsx';
import { MenuItem, MenuSeparator } from '../ui/Menu.tsx';
import { downloadFile, fullPath } from './actions.ts';
import type { FileTarget } from './file-target.ts';
import { NewItems } from './NewItems.tsx';
import { type OpenerId, OPENERS, openersOf } from './openers.ts';
import { attempt, type Entry, startTask } from './tasks.ts';

async function importIntoLibrary(file: FileTarget): Promise<void> {
  openLiterature(file.projectId, 'library');
  (await import('../panes/viewer/literature/jobs.ts')).importFile(file);
}

/** The items of the menu for a file or a folder, in the tree and in a pane alike. */
export function FileMenuItems({ entry, shownIn }: { entry: Entry; shownIn?: OpenerId }): ReactNode {
  const { t } = useTranslation();
  const { projectId, path, kind } = entry;
  const file = { projectId, path };
  const project = useProject(projectId);
  const { canOperate } = useRights();
  const full = project ? fullPath(project, path) : path;
  const inTree = (keys: string): string | undefined => (shownIn ? undefined : keys);
  return (
    <>
      {kind === 'folder' ? (
        <NewItems folder={entry} />
      ) : (
        <>
          {openersOf(path)
            .filter((id) => id !== shownIn)
            .map((id) => (
              <MenuItem
                key={id}
                icon={OPENERS[id].icon}
                label={t(`tree.openWith.${id}`)}
                onSelect={() => openFileWith(id, file)}
              />
            ))}
          {bridge && isDocument(path) && (
            <MenuItem
              icon={ExternalLink}
              label={t('tree.openOutside')}
              onSelect={() => attempt(projectId, () => api.files.openOutside(file))}
            />
          )}
          {/\.ipynb$/i.test(path) && canOpenInJupyterLab() && (
            <MenuItem
              icon={ExternalLink}
              label={t('environments.lab.open')}
              onSelect={() => openInJupyterLab(file)}
            />
          )}
          {canOperate && endsIn(path, 'bib', 'ris', 'pdf') && (
            <MenuItem
              icon={Library}
              label={t('literature.importFile')}
              onSelect={() => attempt(projectId, () => importIntoLibrary(file))}
            />
          )}
          {reviewedKindOf(path) && (
            <MenuItem icon={ClipboardCheck} label={t('review.open')} onSelect={() => openReview(file)} />
          )}
          <MenuItem icon={History} label={t('history.title')} onSelect={() => openHistory(file)} />
        </>
      )}
      <MenuSeparator />
      <MenuItem icon={Copy} label={t('tree.copyPath')} onSelect={() => copyText(path)} />
      <MenuItem icon={Copy} label={t('tree.copyFullPath')} onSelect={() => copyText(full)} />
      {bridge && (
        <MenuItem
          icon={FolderOpen}
          label={t('tree.reveal')}
          onSelect={() => attempt(projectId, async () => bridge?.reveal(full))}
        />
      )}
      {!bridge && kind === 'file' && (
        <MenuItem
          icon={Download}
          label={t('tree.download')}
          onSelect={() => attempt(projectId, () => downloadFile(file))}
        />
      )}
      <MenuSeparator />
      <MenuItem
        icon={TextCursorInput}
        label={t('tree.rename')}
        keys={inTree('F2')}
        onSelect={() => startTask('rename', entry)}
      />
      <MenuItem
        icon={FolderInput}
        label={t('tree.move')}
        keys={inTree('Shift+F2')}
        onSelect={() => startTask('move', entry)}
      />
      <MenuItem
        icon={Trash2}
        label={t('tree.trash')}
        keys={inTree('Delete')}
        onSelect={() => startTask('trash', entry)}
      />
    </>
  );
}
