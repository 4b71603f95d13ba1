import type { Pane } from '../../shared/domain/layout.ts';
import { findAgentConfiguration } from '../agents/homes.ts';
import { createQuestionQueue, type QuestionQueue } from '../approvals/queues.ts';
import { Browsers } from '../browser/browsers.ts';
import { ComparisonStore } from '../comparisons/comparison-store.ts';
import { Compute } from '../compute/compute-service.ts';
import { Computer } from '../computer/desktop.ts';
import { Installations } from '../environments/installations.ts';
import { JupyterLabs } from '../environments/jupyter-labs.ts';
import { ProjectWatcher } from '../files/project-watcher.ts';
import { AgentWatcher } from '../handoffs/agent-watcher.ts';
import { HandOffService } from '../handoffs/hand-off-service.ts';
import { resumeCommand } from '../handoffs/hand-off-store.ts';
import { HistoryService } from '../history/history-service.ts';
import { Readers } from '../inspect/readers.ts';
import { Investigations } from '../research/investigations/investigations.ts';
import { Desks } from '../layouts/desks.ts';
import { readLayout } from '../layouts/layout-store.ts';
import { Libraries } from '../literature/libraries.ts';
import { ManuscriptService } from '../manuscripts/manuscript-service.ts';
import { NotebookService } from '../notebooks/notebook-service.ts';
import { ProjectRegistry } from '../projects/project-registry.ts';
import { createProvenanceServices, type ProvenanceServices } from '../provenance/services.ts';
import { Reviews } from '../review/review-service.ts';
import { type ConversationServices, createConversationServices } from '../sessions/services.ts';
import { SourceClient } from '../sources/source-client.ts';
import { WebPages } from '../web/web-pages.ts';
import { openHostIndex } from '../store/host-index.ts';
import { TerminalSweeper } from '../terminals/sweeper.ts';
import { TerminalService } from '../terminals/terminal-service.ts';
import type { Foundation } from './foundation.ts';

export interface Services extends Foundation, ProvenanceServices, ConversationServices {
  desks: Desks;
  projects: ProjectRegistry;
  watcher: ProjectWatcher;
  terminals: TerminalService;
  handOffs: HandOffService;
  history: HistoryService;
  manuscripts: ManuscriptService;
  readers: Readers;
  notebooks: NotebookService;
  comparisons: ComparisonStore;
  compute: Compute;
  installations: Installations;
  investigations: Investigations;
  labs: JupyterLabs;
  sources: SourceClient;
  libraries: Libraries;
  reviews: Reviews;
  browsers: Browsers;
  computer: Computer;
  webPages: WebPages;
  /** Those of tools that were called outside any conversation. */
  toolQuestions: QuestionQueue;
}

/** Wires the services together. `owner` shuts them down, last made first. */
export function createServices(foundation: Foundation, owner: AsyncDisposableStack): Services {
  const index = owner.adopt(openHostIndex(foundation.stateDir), (database) => void database.close());
  const { changes } = foundation;
  const desks = new Desks(foundation.stateDir);
  const projects = new ProjectRegistry({ ...foundation, findAgentConfiguration });
  const watcher = owner.use(new ProjectWatcher(changes, foundation.logger));
  const core = { ...foundation, desks, projects, watcher, toolQuestions: createQuestionQueue(changes) };
  const provenance = createProvenanceServices(core, owner);
  const conversations = createConversationServices({ ...core, ...provenance, index }, owner);
  const terminals = owner.use(
    new TerminalService({ ...core, resumeCommand: (id) => resumeCommand(foundation.stateDir, id) }),
  );
  const handOffs = new HandOffService({ ...core, ...provenance, ...conversations, terminals });
  owner.use(new AgentWatcher({ ...core, ...conversations, terminals }));
  const panes = (): Pane[] =>
    desks.all().flatMap((desk) => readLayout(desk).screens.flatMap((screen) => Object.values(screen.panes)));
  owner.use(new TerminalSweeper(terminals, panes, foundation.logger));
  const comparisons = new ComparisonStore(core);
  const sources = new SourceClient(foundation);
  const readers = owner.use(new Readers());
  return {
    ...core,
    ...provenance,
    ...conversations,
    terminals,
    handOffs,
    comparisons,
    compute: owner.use(new Compute(foundation)),
    installations: owner.use(new Installations(core)),
    labs: owner.use(new JupyterLabs(core)),
    history: owner.use(new HistoryService({ ...core, ...conversations, index })),
    notebooks: owner.use(new NotebookService({ ...core, ...provenance })),
    manuscripts: owner.use(new ManuscriptService({ ...core, ...provenance })),
    investigations: owner.use(new Investigations(core)),
    sources,
    readers,
    libraries: new Libraries({ ...core, ...provenance, sources, readers }),
    reviews: new Reviews({ ...provenance, sources, readers }),
    browsers: owner.use(new Browsers({ ...core, ...provenance })),
    computer: owner.use(new Computer(foundation)),
    webPages: new WebPages(sources),
  };
}
