import { exampleHandlers } from '../examples/handlers.ts';
import { replayHandlers } from '../replay/handlers.ts';
import { runHandlers } from '../runs/handlers.ts';
import { provenanceHandlers } from './handlers.ts';

export const provenanceRouter = {
  examples: exampleHandlers,
  provenance: provenanceHandlers,
  replays: replayHandlers,
  runs: runHandlers,
};
