import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { MAX_TITLE_LENGTH, type Session } from '../../shared/domain/session.ts';
import { api } from '../host/connection.ts';
import { queries, queryClient } from '../host/queries.ts';
import { useProjects } from '../projects/labels.ts';
import { activateProject, useProjectDialogs } from '../projects/projects.ts';
import { ActionDialog } from '../ui/ActionDialog.tsx';
import { Hint } from '../ui/Arrange.tsx';
import { LinkButton } from '../ui/Button.tsx';
import { SelectField, TextField } from '../ui/Field.tsx';
import { endTask, held, titleOfChat, useSessionTask } from './housekeeping.ts';

const DIALOGS = { rename: Rename, move: Move, remove: Remove };

export function SessionDialog(): ReactNode {
  const task = useSessionTask((state) => state.task);
  if (!task) return null;
  const Shown = DIALOGS[task.action];
  return <Shown session={task.session} />;
}

function Rename({ session }: { session: Session }): ReactNode {
  const { t } = useTranslation();
  const [title, setTitle] = useState(session.title);
  return (
    <ActionDialog
      title={t('chatActions.renameTitle')}
      confirm={t('chatActions.renameConfirm')}
      disabled={title.trim() === ''}
      action={() => api.history.rename({ ...held(session), title })}
      onClose={endTask}
    >
      <TextField
        label={t('chatActions.title')}
        maxLength={MAX_TITLE_LENGTH}
        value={title}
        onFocus={({ target }) => target.select()}
        onChange={({ target }) => setTitle(target.value)}
      />
    </ActionDialog>
  );
}

function Move({ session }: { session: Session }): ReactNode {
  const { t } = useTranslation();
  const others = useProjects().filter(
    ({ id, available, archived }) => id !== session.projectId && available && !archived,
  );
  const [chosen, setChosen] = useState<string>();
  const projectId = chosen ?? others[0]?.id ?? '';
  const move = async (): Promise<void> => {
    await api.history.move({ ...held(session), projectId });
    await activateProject({ id: projectId });
  };
  return (
    <ActionDialog
      title={t('chatActions.moveTitle', { title: titleOfChat(session) })}
      confirm={t('chatActions.moveConfirm')}
      disabled={others.length === 0}
      action={move}
      onClose={endTask}
    >
      {others.length > 0 ? (
        <SelectField
          label={t('chatActions.moveTo')}
          value={projectId}
          onChange={({ target }) => setChosen(target.value)}
        >
          {others.map(({ id, label }) => (
            <option key={id} value={id}>
              {label}
            </option>
          ))}
        </SelectField>
      ) : (
        <p>
          {t('chatActions.moveNowhere')}{' '}
          <LinkButton onClick={() => useProjectDialogs.setState({ naming: 'new' })}>
            {t('projectActions.new')}
          </LinkButton>
        </p>
      )}
      <Hint>{t('chatActions.moveFiles', { path: session.directory })}</Hint>
      <Hint>{t('chatActions.moveAgent')}</Hint>
    </ActionDialog>
  );
}

function Remove({ session }: { session: Session }): ReactNode {
  const { t } = useTranslation();
  const remove = async (): Promise<void> => {
    await api.history.remove(held(session));
    // What a run shows of the message that asked for it is otherwise kept for good.
    void queryClient.resetQueries({ queryKey: queries.sessions.turn.key() });
  };
  return (
    <ActionDialog
      title={t('chatActions.removeTitle', { title: titleOfChat(session) })}
      confirm={t('chatActions.removeConfirm')}
      danger
      action={remove}
      onClose={endTask}
    >
      <p>{t('chatActions.removeWhat')}</p>
      <Hint>{t('chatActions.removeKept')}</Hint>
    </ActionDialog>
  );
}
