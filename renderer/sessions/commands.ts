import { t } from 'i18next';
import { Archive, FileText, FolderInput, Globe, Pencil, Trash2 } from 'lucide-react';
import type { Session } from '../../shared/domain/session.ts';
import { openBrowser } from '../browser/browsing.ts';
import type { Command } from '../commands/command.ts';
import { api } from '../host/connection.ts';
import { currentScreen, useLayout } from '../layout/store.ts';
import { beginTask, exportChat, setArchived } from './housekeeping.ts';

function focusedChat(): string | undefined {
  const pane = currentScreen().panes[useLayout.getState().focusedPane ?? ''];
  return pane?.kind === 'chat' ? String(pane.state.sessionId) : undefined;
}

function inChat(act: (session: Session) => unknown): Pick<Command, 'isAvailable' | 'run'> {
  return {
    isAvailable: () => focusedChat() !== undefined,
    run: async () => act(await api.sessions.get({ sessionId: focusedChat() ?? '' })),
  };
}

export const CHAT_COMMANDS: Command[] = [
  {
    id: 'chat.rename',
    title: () => t('chatActions.renameCommand'),
    icon: Pencil,
    ...inChat((chat) => beginTask('rename', chat)),
  },
  {
    id: 'chat.move',
    title: () => t('chatActions.moveCommand'),
    icon: FolderInput,
    ...inChat((chat) => beginTask('move', chat)),
  },
  {
    id: 'chat.archive',
    title: () => t('chatActions.archiveCommand'),
    icon: Archive,
    ...inChat((chat) => setArchived(chat, true)),
  },
  {
    id: 'chat.export',
    title: () => t('chatActions.exportCommand'),
    icon: FileText,
    ...inChat((chat) => exportChat(chat, 'markdown')),
  },
  {
    id: 'chat.browser',
    title: () => t('browser.ofChat'),
    icon: Globe,
    ...inChat(({ projectId, id }) => openBrowser(projectId, id)),
  },
  {
    id: 'chat.delete',
    title: () => t('chatActions.removeCommand'),
    icon: Trash2,
    ...inChat((chat) => beginTask('remove', chat)),
  },
];
