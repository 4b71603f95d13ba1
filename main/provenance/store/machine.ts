import { createHmac, randomBytes } from 'node:crypto';
import path from 'node:path';
import { z } from 'zod';
import { Id, newId } from '../../../shared/domain/common.ts';
import type { RemoteRun } from '../../../shared/domain/job.ts';
import type { NotebookStep, Run } from '../../../shared/domain/run.ts';
import { Problem } from '../../../shared/problems/problem.ts';
import { readDocument, writeDocument } from '../../store/document.ts';
import { tryLock } from '../../store/lock.ts';

const LOCK_WAIT_MS = 10_000;
const SEAL_LENGTH = 32;

const Machine = z.object({ id: Id, key: z.string() });
const FORMAT = { version: 1, schema: Machine, secret: true };

function thisMachine(stateDir: string): z.infer<typeof Machine> {
  const file = path.join(stateDir, 'machine.json');
  const known = readDocument(file, FORMAT);
  if (known) return known;
  using lock = tryLock(path.join(stateDir, 'machine.lock'), LOCK_WAIT_MS);
  if (!lock) throw new Problem('ledgerBusy', { path: stateDir });
  const machine = readDocument(file, FORMAT) ?? { id: newId('mac'), key: randomBytes(32).toString('hex') };
  writeDocument(file, FORMAT, machine);
  return machine;
}

/** Names this machine's ledger file in every project. It is random, so it says nothing about the machine. */
export function machineId(stateDir: string): string {
  return thisMachine(stateDir).id;
}

/** Covers all that decides what repeating a run would do. Anyone who was sent a ledger knows the id, but not the key. */
export function sealOf(stateDir: string, run: Run): string {
  const { id, command, argv, folder, root, variables, redirects, inputs } = run;
  const versions = inputs.map((input) => [input.path, input.sha256]);
  const sealed = [id, command, argv, folder, root, variables, redirects?.stdin, redirects?.stdout, versions];
  // Only where there is one, so that the seals of other runs stay as they were.
  if (run.remote) sealed.push(JSON.stringify(sealedOfRemote(run.remote)));
  return sealOfValues(stateDir, run.notebook ? [...sealed, sealedOf(run.notebook)] : sealed);
}

export function sealOfValues(stateDir: string, values: unknown[]): string {
  return createHmac('sha256', thisMachine(stateDir).key)
    .update(JSON.stringify(values))
    .digest('hex')
    .slice(0, SEAL_LENGTH);
}

function sealedOfRemote({ machine, resources, declared }: RemoteRun): unknown[] {
  const asked = Object.entries(resources).filter(([, value]) => value !== undefined);
  return [machine, asked.sort(([a], [b]) => (a < b ? -1 : 1)), declared.inputs, declared.exclude];
}

function sealedOf({ kernel, language, previous, answers, cells }: NotebookStep): unknown[] {
  return [kernel, language, previous, answers, cells?.map((cell) => [cell.source, cell.answers])];
}

export function wasRecordedHere(stateDir: string, run: Run): boolean {
  return run.seal === sealOf(stateDir, run);
}
