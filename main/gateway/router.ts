import { fileHandlers } from '../files/handlers.ts';
import { systemHandlers } from '../host/handlers.ts';
import { layoutHandlers } from '../layouts/handlers.ts';
import { projectHandlers } from '../projects/handlers.ts';
import { provenanceRouter } from '../provenance/router.ts';
import { settingsHandlers } from '../settings/handlers.ts';

export const router = {
  ...provenanceRouter,
  files: fileHandlers,
  layout: layoutHandlers,
  projects: projectHandlers,
  settings: settingsHandlers,
  system: systemHandlers,
};
