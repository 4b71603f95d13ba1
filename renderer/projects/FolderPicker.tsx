import { keepPreviousData, useMutation, useQuery } from '@tanstack/react-query';
import { CornerLeftUp, Folder } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { Virtuoso } from 'react-virtuoso';
import { queries } from '../host/queries.ts';
import { Button } from '../ui/Button.tsx';
import { Dialog, DialogActions } from '../ui/Dialog.tsx';
import { Form, TextField } from '../ui/Field.tsx';
import styles from './Projects.module.css';
import { openFolder, type Picker, useProjectDialogs } from './projects.ts';

function close(): void {
  useProjectDialogs.setState({ picker: null });
}

export function FolderPicker(): ReactNode {
  const { t } = useTranslation();
  const picker = useProjectDialogs((state) => state.picker);
  return (
    picker && (
      <Dialog
        title={
          picker.locating
            ? t('projectActions.locateTitle', { name: picker.locating.name })
            : t('projects.pickerTitle')
        }
        onClose={close}
      >
        <FolderForm {...picker} />
      </Dialog>
    )
  );
}

function FolderForm({ path: initialPath, failure, locating }: Picker): ReactNode {
  const { t } = useTranslation();
  const [typed, setTyped] = useState(initialPath);
  const open = useMutation({ mutationFn: (folder: string) => openFolder(folder, locating) });
  const listing = useQuery(
    queries.projects.browse.queryOptions({
      input: { path: typed || undefined },
      placeholderData: keepPreviousData,
      gcTime: 0,
    }),
  );
  const path = typed ?? listing.data?.path ?? '';
  const { parent, folders = [] } = listing.data ?? {};
  const rows = parent ? [{ name: t('projects.parent'), path: parent }, ...folders] : folders;
  const goTo = (next: string): void => {
    setTyped(next);
    open.reset();
  };

  return (
    <Form onSubmit={() => open.mutate(path)}>
      <TextField
        label={t('projects.path')}
        hint={t('projects.pathHint')}
        required
        value={path}
        onChange={(event) => goTo(event.target.value)}
      />
      <div className={styles.folders}>
        <Virtuoso
          key={listing.data?.path}
          data={rows}
          itemContent={(_index, folder) => (
            <button type="button" className={styles.folder} onClick={() => goTo(folder.path)}>
              {folder.path === parent ? <CornerLeftUp /> : <Folder />}
              <span>{folder.name}</span>
            </button>
          )}
        />
      </div>
      <DialogActions error={open.error ?? (typed === initialPath ? (failure ?? listing.error) : null)}>
        <Button type="submit" variant="primary" busy={open.isPending}>
          {t('projects.openThis')}
        </Button>
        <Button onClick={close}>{t('common.cancel')}</Button>
      </DialogActions>
    </Form>
  );
}
