import { FilePen, FilePlus, FolderPlus, NotebookPen } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { newManuscript } from '../panes/editor/manuscript/create.ts';
import { newNotebook, NOTEBOOK_LANGUAGES } from '../panes/editor/notebook/create.ts';
import { MenuItem } from '../ui/Menu.tsx';
import { type Entry, startTask } from './tasks.ts';

/** All that can be made in a folder. */
export function NewItems({ folder }: { folder: Entry }): ReactNode {
  const { t } = useTranslation();
  return (
    <>
      <MenuItem icon={FilePlus} label={t('tree.newFile')} onSelect={() => startTask('newFile', folder)} />
      <MenuItem
        icon={FolderPlus}
        label={t('tree.newFolder')}
        onSelect={() => startTask('newFolder', folder)}
      />
      <MenuItem icon={FilePen} label={t('manuscript.new')} onSelect={() => newManuscript(folder)} />
      {NOTEBOOK_LANGUAGES.map((language) => (
        <MenuItem
          key={language}
          icon={NotebookPen}
          label={t(`notebookEditor.new.${language}`)}
          onSelect={() => newNotebook(folder, language)}
        />
      ))}
    </>
  );
}
