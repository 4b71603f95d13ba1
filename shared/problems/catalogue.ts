import { accessProblems } from './access.ts';
import { agentProblems } from './agents.ts';
import { browserProblems } from './browser.ts';
import { commandLineProblems } from './command-line.ts';
import { comparisonProblems } from './comparisons.ts';
import { computeProblems } from './compute.ts';
import { computerProblems } from './computer.ts';
import { dataProblems } from './data.ts';
import { desktopProblems } from './desktop.ts';
import { editorProblems } from './editors.ts';
import { environmentProblems } from './environments.ts';
import { evaluationProblems } from './evaluations.ts';
import { exchangeProblems } from './exchange.ts';
import { fileProblems } from './files.ts';
import { guidanceProblems } from './guidance.ts';
import { hostProblems } from './host.ts';
import { inspectProblems } from './inspect.ts';
import { investigationProblems } from './investigations.ts';
import { connectorProblems } from './connectors.ts';
import { historyProblems } from './history.ts';
import { literatureProblems } from './literature.ts';
import { reviewProblems } from './review.ts';
import { skillProblems } from './skills.ts';
import { layoutProblems } from './layout.ts';
import { manuscriptProblems } from './manuscripts.ts';
import { modelProblems } from './models.ts';
import { notebookProblems } from './notebooks.ts';
import { peerProblems } from './peers.ts';
import { provenanceProblems } from './provenance.ts';
import { replayProblems } from './replays.ts';
import { researchProblems } from './research.ts';
import { sessionProblems } from './sessions.ts';
import { sourceProblems } from './sources.ts';
import { structureProblems } from './structures.ts';
import { studyProblems } from './study.ts';
import { terminalProblems } from './terminals.ts';

/** Everything that can go wrong, in English. A locale translates an entry under `problems.<code>`. */
export const problemCatalogue = {
  ...accessProblems,
  ...agentProblems,
  ...browserProblems,
  ...computerProblems,
  ...commandLineProblems,
  ...comparisonProblems,
  ...computeProblems,
  ...desktopProblems,
  ...editorProblems,
  ...environmentProblems,
  ...evaluationProblems,
  ...exchangeProblems,
  ...fileProblems,
  ...guidanceProblems,
  ...hostProblems,
  ...inspectProblems,
  ...investigationProblems,
  ...connectorProblems,
  ...dataProblems,
  ...historyProblems,
  ...skillProblems,
  ...layoutProblems,
  ...literatureProblems,
  ...manuscriptProblems,
  ...modelProblems,
  ...notebookProblems,
  ...peerProblems,
  ...provenanceProblems,
  ...replayProblems,
  ...researchProblems,
  ...reviewProblems,
  ...sessionProblems,
  ...sourceProblems,
  ...structureProblems,
  ...studyProblems,
  ...terminalProblems,
};
