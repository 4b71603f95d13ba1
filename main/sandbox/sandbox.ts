import { execFile } from 'node:child_process';
import { mkdtempDisposableSync, realpathSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import type { Environment } from '../platform/environment.ts';
import { findProgram } from '../platform/processes.ts';
import { bubblewrap } from './bubblewrap.ts';
import type { Sandbox } from './confinement.ts';
import { seatbelt } from './seatbelt.ts';

const PROBE_TIMEOUT_MS = 20_000;

const SANDBOXES: Partial<Record<NodeJS.Platform, { program: string; create: (file: string) => Sandbox }>> = {
  linux: { program: 'bwrap', create: bubblewrap },
  darwin: { program: 'sandbox-exec', create: seatbelt },
};

/** The system's sandbox, if it has one that works. Containers and AppArmor often forbid what bubblewrap needs. */
export async function findSandbox(environment: Environment): Promise<Sandbox | undefined> {
  const known = SANDBOXES[process.platform];
  const program = known && findProgram(known.program, environment);
  const sandbox = program ? known.create(program) : undefined;
  return sandbox && (await works(sandbox)) ? sandbox : undefined;
}

async function works(sandbox: Sandbox): Promise<boolean> {
  using folder = mkdtempDisposableSync(path.join(realpathSync.native(tmpdir()), 'benchtop-probe-'));
  const nothing = { writable: [], hidden: [], needed: [], mounts: [], network: false };
  const [program = '', ...args] = sandbox.wrap(['/bin/sh', '-c', ':'], {
    ...nothing,
    cwd: '/',
    temp: folder.path,
  });
  return await new Promise((resolve) => {
    execFile(program, args, { env: {}, timeout: PROBE_TIMEOUT_MS }, (error) => resolve(!error));
  });
}
