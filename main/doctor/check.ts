import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import type { Environment } from '../platform/environment.ts';
import type { Locations } from '../platform/locations.ts';

const PATIENCE_MS = 30_000;

export const REINSTALL = 'Install Benchtop again, with its optional dependencies.';

export interface Machine extends Locations {
  environment: Environment;
  /** An empty folder that is removed afterwards. */
  scratch: string;
}

export interface Check {
  id: string;
  title: string;
  /** Without it Benchtop cannot work at all. */
  essential: boolean;
  fix: string;
  /** Describes what works, or throws what does not. */
  examine: (machine: Machine) => Promise<string> | string;
}

/** Really runs a program, and returns the first line that it prints. */
export async function firstLine(program: string, args: string[], env: Environment): Promise<string> {
  const options = { env, timeout: PATIENCE_MS, windowsHide: true };
  const { stdout } = await promisify(execFile)(program, args, options);
  return stdout.trim().split(/\r?\n/)[0] ?? '';
}
