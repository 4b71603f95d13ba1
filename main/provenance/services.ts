import type { ChangeFeed } from '../host/change-feed.ts';
import type { Logger } from '../host/logger.ts';
import type { Environment } from '../platform/environment.ts';
import type { ProjectRegistry } from '../projects/project-registry.ts';

interface Dependencies {
  stateDir: string;
  environment: Promise<Environment>;
  logger: Logger;
  changes: ChangeFeed;
  projects: ProjectRegistry;
}

export interface ProvenanceServices {}

export function createProvenanceServices(
  _dependencies: Dependencies,
  _owner: AsyncDisposableStack,
): ProvenanceServices {
  return {};
}
