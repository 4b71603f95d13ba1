import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import { readMachines } from '../compute/machine-store.ts';
import { findProgram } from '../platform/processes.ts';
import type { Check } from './check.ts';

const PATIENCE_MS = 10_000;

/** It contacts no machine, since that could ask for a password. */
export const remoteCompute: Check = {
  id: 'compute',
  title: 'Remote compute',
  essential: false,
  fix: 'Install the OpenSSH client, 8.4 or later. For Modal, run `modal token new`, or set MODAL_TOKEN_ID and MODAL_TOKEN_SECRET.',
  examine({ stateDir, environment }) {
    const machines = readMachines(stateDir);
    const ssh = findProgram('ssh', environment);
    if (!ssh) throw new Error('there is no ssh on PATH, so jobs cannot reach SSH machines or clusters');
    const { stderr } = spawnSync(ssh, ['-V'], {
      env: environment,
      encoding: 'utf8',
      timeout: PATIENCE_MS,
      windowsHide: true,
    });
    const [version, major, minor] = /OpenSSH\D*(\d+)\.(\d+)\w*/.exec(stderr) ?? [];
    if (!version) throw new Error(`${ssh} is not OpenSSH`);
    if (Number(major) * 100 + Number(minor) < 804) {
      throw new Error(`${version} cannot pass on a request for a password`);
    }
    const tokenFile =
      environment.MODAL_CONFIG_PATH ?? path.join(environment.HOME ?? homedir(), '.modal.toml');
    if (
      machines.some(({ backend }) => backend === 'modal') &&
      !environment.MODAL_TOKEN_ID &&
      !existsSync(tokenFile)
    ) {
      throw new Error('a machine is on Modal, and its token is absent');
    }
    return `${version} at ${ssh}; machines: ${machines.map(({ name }) => name).join(', ') || 'none added'}`;
  },
};
