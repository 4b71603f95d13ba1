import { mkdtempDisposableSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { messageOf } from '../../shared/problems/problem.ts';
import type { Environment } from '../platform/environment.ts';
import type { Locations } from '../platform/locations.ts';
import { bundledAgent, credentials, model, otherAgents } from './agent-checks.ts';
import { browser } from './browser-check.ts';
import type { Check, Machine } from './check.ts';
import { remoteCompute } from './compute-checks.ts';
import { computerUse } from './computer-check.ts';
import { chosenEnvironments, installers } from './environment-checks.ts';
import { display, electron, node, runningHost, sqlite, stateFolder, workspaceFolder } from './host-checks.ts';
import { latex, typst } from './manuscript-checks.ts';
import { phenix, python, ripgrep, sandbox, strace } from './program-checks.ts';

const CHECKS: readonly Check[] = [
  node,
  stateFolder,
  workspaceFolder,
  sqlite,
  runningHost,
  bundledAgent,
  otherAgents,
  ripgrep,
  python,
  installers,
  chosenEnvironments,
  strace,
  sandbox,
  remoteCompute,
  latex,
  typst,
  phenix,
  browser,
  computerUse,
  display,
  electron,
  model,
  credentials,
];

export interface Finding {
  id: string;
  title: string;
  /** `broken` is for what Benchtop cannot work without. */
  state: 'ok' | 'warning' | 'broken';
  detail: string;
  fix: string | null;
}

export interface Diagnosis {
  ok: boolean;
  checks: Finding[];
}

async function perform({ id, title, essential, fix, examine }: Check, machine: Machine): Promise<Finding> {
  try {
    return { id, title, state: 'ok', detail: await examine(machine), fix: null };
  } catch (error) {
    const detail = messageOf(error)
      .trim()
      .replaceAll(/\s*\n\s*/g, '; ');
    return { id, title, state: essential ? 'broken' : 'warning', detail, fix };
  }
}

export async function diagnose(locations: Locations, environment: Environment): Promise<Diagnosis> {
  using scratch = mkdtempDisposableSync(path.join(tmpdir(), 'benchtop-doctor-'));
  const machine = { ...locations, environment, scratch: scratch.path };
  const checks = await Promise.all(CHECKS.map((check) => perform(check, machine)));
  return { ok: checks.every(({ state }) => state !== 'broken'), checks };
}
