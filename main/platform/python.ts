import { execFile } from 'node:child_process';
import type { Environment } from './environment.ts';

const PROBE_TIMEOUT_MS = 20_000;

/** The name of a working Python 3. Each is tried, since Windows and macOS ship stubs that only offer to install one. */
export async function findPython(environment: Environment): Promise<string | undefined> {
  for (const name of ['python3', 'python', 'py']) {
    const works = await new Promise((resolve) => {
      const options = { env: environment, timeout: PROBE_TIMEOUT_MS, windowsHide: true };
      execFile(name, ['--version'], options, (error, stdout) =>
        resolve(!error && stdout.startsWith('Python 3')),
      );
    });
    if (works) return name;
  }
  return undefined;
}
