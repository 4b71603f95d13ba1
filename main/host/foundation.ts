import type { Tokens } from '../gateway/tokens.ts';
import type { Environment } from '../platform/environment.ts';
import type { Locations } from '../platform/locations.ts';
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
