import type { editor } from 'monaco-editor/editor/editor.api.js';
import type { FileTarget } from '../../files/file-target.ts';
import { api } from '../../host/connection.ts';
import { currentScreen } from '../../layout/store.ts';
import { rememberSession } from '../../sessions/sessions.ts';
import { draftOf, loadDraft, setDraft } from '../chat/drafts.ts';
import { openChat } from '../open.ts';
import { quoteOf } from './quote.ts';

/** Adds the selection, or else the cursor's line, to the draft of a chat. Nothing is sent. */
export async function askAbout(view: editor.ICodeEditor, { projectId, path }: FileTarget): Promise<void> {
  const model = view.getModel();
  const selection = view.getSelection();
  if (!model || !selection) return;
  const first = selection.startLineNumber;
  // Selecting whole lines leaves the cursor at the start of the next.
  const last = Math.max(first, selection.endLineNumber - Number(selection.endColumn === 1));
  const text = model.getValueInRange(selection) || model.getLineContent(first);
  const quote = quoteOf({ path, first, last, text, language: model.getLanguageId() });

  const sessionId = await chatFor(projectId);
  loadDraft(sessionId);
  // Answered after the read above, so the saved draft is in place by then.
  await api.layout.draft({ sessionId });
  setDraft(sessionId, [draftOf(sessionId).trimEnd(), quote].filter(Boolean).join('\n\n'));
  openChat(sessionId);
}

/** The project's last used chat among those on this Screen, or else a new one. */
async function chatFor(projectId: string): Promise<string> {
  const shown = new Set(Object.values(currentScreen().panes).map(({ state }) => state.sessionId));
  const { sessions } = await api.sessions.list({ projectId, limit: 1000 });
  const session = sessions.find(({ id }) => shown.has(id)) ?? (await api.sessions.create({ projectId }));
  rememberSession(session);
  return session.id;
}
