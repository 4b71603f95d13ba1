import { onlineManager, type QueryKey } from '@tanstack/react-query';
import type { Change } from '../../shared/api/system.ts';
import { api, useConnection, whileConnected } from './connection.ts';
import { queries, queryClient } from './queries.ts';

const BURST_MS = 60;

const AFFECTED: Record<Change['topic'], QueryKey[]> = {
  everything: [[]],
  settings: [queries.settings.key(), queries.models.list.key()],
  models: [queries.models.key()],
  projects: [queries.projects.list.key()],
  sessions: [queries.sessions.list.key(), queries.sessions.get.key()],
  approvals: [queries.approvals.key(), queries.sessions.list.key(), queries.sessions.get.key()],
  files: [queries.files.list.key(), queries.files.facts.key(), queries.provenance.trace.key()],
  provenance: [queries.provenance.trace.key()],
  replays: [queries.replays.list.key()],
};

/** Keeps every query fresh for as long as the page lives. */
export function followChanges(): void {
  // A laptop with no network still reaches its own host, so the browser's opinion is replaced by ours.
  onlineManager.setEventListener((setOnline) => useConnection.subscribe(({ online }) => setOnline(online)));
  whileConnected(async (signal) => {
    for await (const { topic } of await api.system.changes(undefined, { signal })) refreshSoon(topic);
  }, reportError);
}

const refreshing = new Map<Change['topic'], { again: boolean }>();

/** One refresh of a topic runs at a time, so a long burst neither floods the host nor starves the view. */
function refreshSoon(topic: Change['topic']): void {
  const running = refreshing.get(topic);
  if (running) running.again = true;
  else void refresh(topic);
}

async function refresh(topic: Change['topic']): Promise<void> {
  const state = { again: true };
  refreshing.set(topic, state);
  while (state.again) {
    await new Promise((resolve) => setTimeout(resolve, BURST_MS));
    state.again = false;
    await Promise.all(AFFECTED[topic].map((queryKey) => queryClient.invalidateQueries({ queryKey })));
  }
  refreshing.delete(topic);
}
