import path from 'node:path';
import { z } from 'zod';
import { Machine } from '../../shared/domain/machine.ts';
import { Problem } from '../../shared/problems/problem.ts';
import { readDocument, writeDocument } from '../store/document.ts';

const FORMAT = { version: 1, schema: z.object({ machines: z.array(Machine) }) };

/** In the state folder, so that no project can bring a machine along. */
function fileOf(stateDir: string): string {
  return path.join(stateDir, 'machines.json');
}

export function readMachines(stateDir: string): Machine[] {
  return readDocument(fileOf(stateDir), FORMAT)?.machines ?? [];
}

export function findMachine(stateDir: string, name: string): Machine | undefined {
  return readMachines(stateDir).find((machine) => machine.name.toLowerCase() === name.toLowerCase());
}

export function machineNamed(stateDir: string, name: string): Machine {
  const machine = findMachine(stateDir, name);
  if (!machine) throw new Problem('machineUnknown', { name });
  return machine;
}

/** Without a machine, it removes the one of that name. */
export function saveMachine(stateDir: string, name: string, machine?: Machine): void {
  const others = readMachines(stateDir).filter((other) => other.name !== name);
  const machines = [...others, ...(machine ? [machine] : [])].sort((a, b) => a.name.localeCompare(b.name));
  writeDocument(fileOf(stateDir), FORMAT, { machines });
}
