import { mkdirSync } from 'node:fs';
import path from 'node:path';
import { explainWriteError } from './file-errors.ts';
import { defaultStateDir, defaultWorkspace, thisSystem } from './paths.ts';

export interface Locations {
  stateDir: string;
  workspace: string;
}

/** A flag wins over a variable, and a variable over the platform's default. */
export function resolveLocations(flags: Partial<Locations> = {}): Locations {
  const system = thisSystem();
  const { BENCHTOP_STATE_DIR, OSD_STATE_DIR, BENCHTOP_WORKSPACE } = system.environment;
  return {
    stateDir: path.resolve(flags.stateDir || BENCHTOP_STATE_DIR || OSD_STATE_DIR || defaultStateDir(system)),
    workspace: path.resolve(flags.workspace || BENCHTOP_WORKSPACE || defaultWorkspace(system)),
  };
}

/** The state folder holds credentials, so only its owner may enter it. */
export function createStateDir(stateDir: string): void {
  try {
    mkdirSync(stateDir, { recursive: true, mode: 0o700 });
  } catch (error) {
    throw explainWriteError(error, stateDir);
  }
}
