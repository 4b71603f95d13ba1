import { useQuery } from '@tanstack/react-query';
import { CloudDownload, ListFilter, Plus, Search, Upload, X } from 'lucide-react';
import { type ReactNode, useRef } from 'react';
import { useTranslation } from 'react-i18next';
import { queries } from '../../host/queries.ts';
import { NewItems } from '../NewItems.tsx';
import { openSearch } from '../../panes/open.ts';
import { Button, IconButton } from '../../ui/Button.tsx';
import { Menu, MenuChoice, MenuItem, MenuSeparator } from '../../ui/Menu.tsx';
import { ErrorNote } from '../../ui/Note.tsx';
import { Spinner } from '../../ui/Waiting.tsx';
import { addFiles, useAdding } from '../adding.ts';
import { type Entry, startFetching, useFileTasks } from '../tasks.ts';
import styles from './Tree.module.css';
import type { Scope } from './use-rows.ts';

const CHATS_OFFERED = 15;
const TITLE_SHOWN = 48;

interface Scoped {
  scope: Scope;
  onScope: (scope: Scope) => void;
}

/** `folder` is where new files go. */
export function TreeActions({ folder, ...scoped }: Scoped & { folder: Entry }): ReactNode {
  const { t } = useTranslation();
  const picker = useRef<HTMLInputElement>(null);
  const { projectId } = folder;
  return (
    <>
      <IconButton icon={Search} label={t('search.title')} onClick={() => openSearch(projectId)} />
      <Menu trigger={<IconButton icon={ListFilter} label={t('tree.scope.label')} />}>
        <ScopeChoices projectId={projectId} {...scoped} />
      </Menu>
      <Menu trigger={<IconButton icon={Plus} label={t('tree.add')} />}>
        <NewItems folder={folder} />
        <MenuItem icon={Upload} label={t('tree.upload')} onSelect={() => picker.current?.click()} />
        <MenuItem icon={CloudDownload} label={t('data.command')} onSelect={() => startFetching(folder)} />
      </Menu>
      <input
        ref={picker}
        type="file"
        multiple
        hidden
        onChange={({ target }) => {
          addFiles(
            projectId,
            folder.path,
            Array.from(target.files ?? [], (file) => ({ file })),
          );
          target.value = '';
        }}
      />
    </>
  );
}

function ScopeChoices({ projectId, scope, onScope }: Scoped & { projectId: string }): ReactNode {
  const { t } = useTranslation();
  const sessions =
    useQuery(queries.sessions.list.queryOptions({ input: { projectId, limit: CHATS_OFFERED } })).data
      ?.sessions ?? [];
  return (
    <>
      {(['all', 'unsaved'] as const).map((show) => (
        <MenuChoice
          key={show}
          chosen={scope.show === show}
          label={t(`tree.scope.${show}`)}
          onSelect={() => onScope({ show })}
        />
      ))}
      {sessions.length > 0 && <MenuSeparator />}
      {sessions.map(({ id: sessionId, title: given }) => {
        const title =
          given.length > TITLE_SHOWN ? `${given.slice(0, TITLE_SHOWN)}…` : given || t('chat.untitled');
        return (
          <MenuChoice
            key={sessionId}
            chosen={scope.show === 'session' && scope.sessionId === sessionId}
            label={t('tree.scope.session', { title })}
            onSelect={() => onScope({ show: 'session', sessionId, title })}
          />
        );
      })}
    </>
  );
}

/** What narrows the tree, what is being added to it, and what last failed. */
export function TreeStatus({ scope, onScope }: Scoped): ReactNode {
  const { t } = useTranslation();
  const { added, batch } = useAdding();
  const failure = useFileTasks((tasks) => tasks.failure);
  return (
    <>
      {scope.show !== 'all' && (
        <div className={styles.status}>
          <span className={styles.name}>
            {scope.show === 'unsaved'
              ? t('tree.scope.unsaved')
              : t('tree.scope.session', { title: scope.title })}
          </span>
          <IconButton icon={X} label={t('tree.scope.showAll')} onClick={() => onScope({ show: 'all' })} />
        </div>
      )}
      {batch && (
        <div className={styles.status}>
          <Spinner />
          <span className={styles.name}>{t('tree.adding', { count: added })}</span>
          <IconButton icon={X} label={t('common.cancel')} onClick={() => batch.abort()} />
        </div>
      )}
      <ErrorNote error={failure}>
        <Button onClick={() => useFileTasks.setState({ failure: null })}>{t('common.close')}</Button>
      </ErrorNote>
    </>
  );
}
