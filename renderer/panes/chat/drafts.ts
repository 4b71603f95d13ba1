import { create } from 'zustand';
import { autosave } from '../../host/autosave.ts';
import { api, whileConnected } from '../../host/connection.ts';

export const useDrafts = create<Record<string, { text: string; error?: unknown }>>(() => ({}));

const savers = new Map<string, (text: string) => void>();

export function draftOf(sessionId: string): string {
  return useDrafts.getState()[sessionId]?.text ?? '';
}

function report(sessionId: string, error: unknown): void {
  useDrafts.setState({ [sessionId]: { text: draftOf(sessionId), error } });
}

export function setDraft(sessionId: string, text: string): void {
  useDrafts.setState((drafts) => ({ [sessionId]: { ...drafts[sessionId], text } }));
  const save =
    savers.get(sessionId) ??
    autosave(
      (latest: string) => api.layout.saveDraft({ sessionId, text: latest }),
      (error) => report(sessionId, error),
    );
  savers.set(sessionId, save);
  save(text);
}

/** Puts text back before whatever has been typed since. */
export function restoreToDraft(sessionId: string, text: string): void {
  setDraft(sessionId, [text, draftOf(sessionId)].filter(Boolean).join('\n\n'));
}

const loaded = new Set<string>();

/** Reads the saved draft once. With no connection it waits for one, so that typing does not replace it unread. */
export function loadDraft(sessionId: string): void {
  if (loaded.has(sessionId)) return;
  loaded.add(sessionId);
  const stop = whileConnected(
    async () => {
      const { text } = await api.layout.draft({ sessionId });
      stop();
      if (text) restoreToDraft(sessionId, text);
    },
    (error) => report(sessionId, error),
  );
}
