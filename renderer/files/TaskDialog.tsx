import { useMutation } from '@tanstack/react-query';
import { type FocusEvent, type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { api } from '../host/connection.ts';
import { openFileWith } from '../panes/open.ts';
import { endsIn } from '../panes/viewer/viewer.ts';
import { Button } from '../ui/Button.tsx';
import { Dialog, DialogActions } from '../ui/Dialog.tsx';
import { Form, TextField } from '../ui/Field.tsx';
import { takeFocus } from '../ui/focus.ts';
import { moveFile } from './actions.ts';
import { folderOf, nameOf, pathIn } from './file-target.ts';
import { type FileTask, revealInTree } from './tasks.ts';

/** Returns the path that the tree should then show. */
async function carryOut(
  { action, entry: { projectId, path } }: FileTask,
  typed: string,
): Promise<string | undefined> {
  const name = typed
    .trim()
    .replaceAll('\\', '/')
    .replaceAll(/^\/+|\/+$/g, '');
  switch (action) {
    case 'newFile':
    case 'newFolder': {
      const kind = action === 'newFile' ? 'file' : 'folder';
      return (await api.files.create({ projectId, path: pathIn(path, name), kind })).path;
    }
    case 'rename':
      return moveFile({ projectId, path }, pathIn(folderOf(path), name));
    case 'move':
      return moveFile({ projectId, path }, pathIn(name, nameOf(path)));
    case 'trash':
      await api.files.trash({ projectId, path });
      return undefined;
  }
}

function selectStem({ target }: FocusEvent<HTMLInputElement>): void {
  const dot = target.value.lastIndexOf('.');
  target.setSelectionRange(0, dot > 0 ? dot : target.value.length);
}

export function TaskDialog({ task, onClose }: { task: FileTask; onClose: () => void }): ReactNode {
  const { t } = useTranslation();
  const {
    action,
    entry: { projectId, path },
  } = task;
  const isNew = action === 'newFile' || action === 'newFolder';
  const [typed, setTyped] = useState(isNew ? '' : (action === 'move' ? folderOf : nameOf)(path));
  const work = useMutation({
    mutationFn: () => carryOut(task, typed),
    onSuccess(result) {
      onClose();
      if (result === undefined) return;
      revealInTree({ projectId, path: result }, false);
      const opener = endsIn(result, 'ipynb') ? 'notebookEditor' : 'editor';
      if (action === 'newFile') openFileWith(opener, { projectId, path: result });
    },
  });
  const isBlank = action !== 'move' && typed.trim() === '';
  const where = path === '' ? t('tree.task.atTop') : t('tree.task.inFolder', { path });
  const hints = { newFile: where, newFolder: where, rename: undefined, move: t('tree.task.move.hint') };
  return (
    <Dialog title={t(`tree.task.${action}.title`, { name: nameOf(path) })} onClose={onClose}>
      <Form onSubmit={() => isBlank || work.isPending || work.mutate()}>
        {action === 'trash' ? (
          <p>{t('tree.task.trash.hint')}</p>
        ) : (
          <TextField
            label={t(action === 'move' ? 'tree.task.folder' : 'tree.task.name')}
            hint={hints[action]}
            value={typed}
            onFocus={selectStem}
            onChange={({ target }) => setTyped(target.value)}
          />
        )}
        <DialogActions error={work.error}>
          <Button
            ref={action === 'trash' ? takeFocus : undefined}
            type="submit"
            variant="primary"
            disabled={isBlank}
            busy={work.isPending}
          >
            {t(`tree.task.${action}.confirm`)}
          </Button>
          <Button onClick={onClose}>{t('common.cancel')}</Button>
        </DialogActions>
      </Form>
    </Dialog>
  );
}
