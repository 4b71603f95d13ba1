import { onlineManager, type QueryKey } from '@tanstack/react-query';
import type { Change } from '../../shared/api/system.ts';
import { api, useConnection, whileConnected } from './connection.ts';
import { queries, queryClient } from './queries.ts';

const BURST_MS = 60;

/** These compare the records with the files as they are now, so a change to either affects them. */
const STANDING = [
  queries.provenance.trace.key(),
  queries.provenance.stale.key(),
  queries.provenance.lineage.key(),
  queries.provenance.history.key(),
  queries.files.ofSession.key(),
  queries.manuscripts.get.key(),
  queries.reviews.offline.key(),
  queries.reviews.online.key(),
  queries.study.key(),
];

const COMPARISONS = [queries.comparisons.list.key(), queries.comparisons.get.key()];

const AFFECTED: Record<Change['topic'], QueryKey[]> = {
  everything: [[]],
  access: [queries.remote.get.key(), queries.accounts.list.key()],
  settings: [queries.settings.key(), queries.models.list.key(), queries.sessions.offer.key()],
  models: [queries.models.key(), queries.sessions.offer.key()],
  agents: [queries.agents.key(), queries.sessions.offer.key()],
  projects: [
    queries.projects.key(),
    queries.history.key(),
    queries.skills.key(),
    queries.connectors.key(),
    queries.sessions.skills.key(),
  ],
  sessions: [
    queries.sessions.list.key(),
    queries.sessions.get.key(),
    queries.queue.key(),
    queries.history.key(),
    ...COMPARISONS,
  ],
  approvals: [
    queries.approvals.key(),
    queries.questions.key(),
    queries.sessions.list.key(),
    queries.sessions.get.key(),
  ],
  files: [queries.files.list.key(), queries.files.facts.key(), queries.files.find.key(), ...STANDING],
  unsaved: [queries.editor.listUnsaved.key()],
  provenance: [
    ...STANDING,
    queries.runs.key(),
    queries.investigations.work.key(),
    ...COMPARISONS,
    queries.provenance.diskUse.key(),
    queries.provenance.policy.key(),
    queries.provenance.prune.key(),
  ],
  library: [queries.library.key(), queries.literature.searches.key()],
  sources: [queries.sources.key(), queries.data.key()],
  replays: [queries.replays.list.key()],
  comparisons: COMPARISONS,
  browser: [queries.browser.list.key()],
  computer: [queries.computer.list.key()],
  investigations: [queries.investigations.key()],
  machines: [queries.machines.list.key(), queries.machines.prompts.key()],
  jobs: [queries.jobs.list.key(), queries.jobs.get.key(), queries.machines.list.key()],
  skills: [queries.skills.key(), queries.sessions.skills.key()],
  environments: [queries.environments.key()],
  installations: [queries.environments.installations.key()],
  connectors: [queries.connectors.key()],
  memory: [queries.memory.key()],
  specialists: [queries.specialists.key(), queries.sessions.skills.key()],
  kernels: [queries.notebooks.running.key()],
  layout: [queries.layout.get.key()],
  terminals: [queries.terminals.list.key(), queries.handOffs.key()],
};

/** Keeps every query fresh for as long as the page lives. */
export function followChanges(): void {
  // A laptop with no network still reaches its own host, so the browser's opinion is replaced by ours.
  onlineManager.setEventListener((setOnline) => useConnection.subscribe(({ online }) => setOnline(online)));
  whileConnected(async (signal) => {
    resumeInterrupted();
    for await (const { topic } of await api.system.changes(undefined, { signal })) {
      AFFECTED[topic].forEach(refreshSoon);
    }
  }, reportError);
}

/** What never changes, such as one version of a file, is left alone by a refresh, even if it was cut off. */
function resumeInterrupted(): void {
  for (const query of queryClient.getQueryCache().findAll({ type: 'active' })) {
    if (query.isStatic() && query.state.status === 'error') void query.observers[0]?.refetch();
  }
}

const refreshing = new Map<QueryKey, { again: boolean }>();

/**
 * One refresh of a key runs at a time, so a long burst neither floods the host nor starves the view. Keys do not
 * wait for each other, since finding what is out of date may mean hashing a large file.
 */
function refreshSoon(queryKey: QueryKey): void {
  const running = refreshing.get(queryKey);
  if (running) running.again = true;
  else void refresh(queryKey);
}

async function refresh(queryKey: QueryKey): Promise<void> {
  const state = { again: true };
  refreshing.set(queryKey, state);
  while (state.again) {
    await new Promise((resolve) => setTimeout(resolve, BURST_MS));
    // A first fetch is not restarted by an invalidation, and may have been answered before the change.
    state.again =
      queryClient.isFetching({ queryKey, predicate: (query) => query.state.data === undefined }) > 0;
    await queryClient.invalidateQueries({ queryKey });
  }
  refreshing.delete(queryKey);
}
