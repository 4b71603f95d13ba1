import { api } from '../../host/connection.ts';
import { currentScreen, useLayout } from '../../layout/store.ts';
import { rememberSession } from '../../sessions/sessions.ts';
import { openChat } from '../open.ts';
import { draftOf, loadDraft, setDraft } from './drafts.ts';

/** Adds a text to the draft of one of the project's chats, and shows it. Nothing is sent. */
export async function addToDraft(projectId: string, text: string): Promise<void> {
  const sessionId = await chatFor(projectId);
  loadDraft(sessionId);
  // Answered after the read above, so the saved draft is in place by then.
  await api.layout.draft({ sessionId });
  setDraft(sessionId, [draftOf(sessionId).trimEnd(), text].filter(Boolean).join('\n\n'));
  openChat(sessionId);
}

/** Of the project's chats on this Screen, the one that last had the focus. Failing that, a new one. */
async function chatFor(projectId: string): Promise<string> {
  const { panes } = currentScreen();
  const { sessions } = await api.sessions.list({ projectId, limit: 1000 });
  const [shown] = [...useLayout.getState().recentPanes, ...Object.keys(panes)].flatMap((paneId) =>
    sessions.filter(({ id }) => id === panes[paneId]?.state.sessionId),
  );
  const session = shown ?? (await api.sessions.create({ projectId, lastAgent: true }));
  rememberSession(session);
  return session.id;
}
