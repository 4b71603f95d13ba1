import { ProjectWatcher } from '../files/project-watcher.ts';
import type { Tokens } from '../gateway/tokens.ts';
import type { Environment } from '../platform/environment.ts';
import type { Locations } from '../platform/locations.ts';
import { ProjectRegistry } from '../projects/project-registry.ts';
import { createProvenanceServices, type ProvenanceServices } from '../provenance/services.ts';
import { ChangeFeed } from './change-feed.ts';
import type { Logger } from './logger.ts';

/** What the host has before any service exists. */
export interface Foundation extends Locations {
  /** The gateway's own address. */
  url: string;
  onDemand: boolean;
  /** For whatever the host starts. A desktop launch must ask the login shell for it, which takes time. */
  environment: Promise<Environment>;
  logger: Logger;
  tokens: Tokens;
}

export interface Services extends Foundation, ProvenanceServices {
  changes: ChangeFeed;
  projects: ProjectRegistry;
  watcher: ProjectWatcher;
}

/** Wires the services together. `owner` shuts them down, last made first. */
export function createServices(foundation: Foundation, owner: AsyncDisposableStack): Services {
  const changes = new ChangeFeed();
  const projects = new ProjectRegistry({ ...foundation, changes, findAgentConfiguration: () => [] });
  const watcher = owner.use(new ProjectWatcher(changes, foundation.logger));
  const provenance = createProvenanceServices({ ...foundation, changes, projects }, owner);
  return { ...foundation, ...provenance, changes, projects, watcher };
}
