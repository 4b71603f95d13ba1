import { agentProblems } from './agents.ts';
import { fileProblems } from './files.ts';
import { hostProblems } from './host.ts';
import { modelProblems } from './models.ts';
import { provenanceProblems } from './provenance.ts';
import { replayProblems } from './replays.ts';
import { sessionProblems } from './sessions.ts';

/** Everything that can go wrong, in English. A locale translates an entry under `problems.<code>`. */
export const problemCatalogue = {
  ...agentProblems,
  ...fileProblems,
  ...hostProblems,
  ...modelProblems,
  ...provenanceProblems,
  ...replayProblems,
  ...sessionProblems,
};
