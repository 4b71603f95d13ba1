// What a person does with machines.
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import { isUnderWay } from '../../shared/domain/job.ts';
import {
  type Machine,
  type MachineChoice,
  MachineName,
  type MachineStanding,
} from '../../shared/domain/machine.ts';
import { Problem } from '../../shared/problems/problem.ts';
import type { Services } from '../host/services.ts';
import { expandHome } from '../platform/paths.ts';
import { backendFor } from './backends/all.ts';
import { endUnrun } from './endings.ts';
import type { StoredJob } from './job-store.ts';
import { waitUntil } from './jobs.ts';
import { findMachine, machineNamed, saveMachine } from './machine-store.ts';
import { checkResources } from './plan.ts';
import { probe } from './probe.ts';
import { hostsIn } from './ssh/config-hosts.ts';

/** Nothing that `ssh` could take for an option, or pass to the shell of a proxy command. */
const HOST = /^[\p{L}\p{N}_[][\p{L}\p{N}_.@:/%+[\]-]*$/u;
const FOLDERS = { ssh: '~/benchtop-jobs', modal: '/benchtop' };

interface Asking {
  mayAsk: boolean;
}

export function suggestHosts(sshConfig: string | undefined): string[] {
  return hostsIn(configFile(sshConfig) ?? path.join(homedir(), '.ssh', 'config'), homedir());
}

/** It is saved only once it has answered. */
export async function addMachine(
  services: Services,
  { mayAsk, ...choice }: MachineChoice & Asking,
): Promise<MachineStanding> {
  const { stateDir, compute } = services;
  const host = withPortAsAddress(choice.host.replace(/^ssh\s+/, ''));
  const named = MachineName.safeParse(choice.name ?? host.replaceAll(/^ssh:\/\/|^.*@|:\d+$/g, ''));
  if (!HOST.test(host) || !named.success) throw new Problem('machineHostInvalid', { host: choice.host });
  const name = findMachine(stateDir, named.data)?.name ?? named.data;
  const isModal = choice.backend === 'modal';
  const machine: Machine = {
    ...choice,
    name,
    host,
    backend: choice.backend ?? 'ssh',
    sshConfig: configFile(choice.sshConfig),
    folder: isModal ? FOLDERS.modal : (choice.folder ?? FOLDERS.ssh),
    probe: null,
  };
  await refuseIfBusy(services, name);
  const backend = await backendFor(machine, services);
  await backend.connect(mayAsk ? compute.prompts.askerFor(name) : undefined);
  if (isModal) await backend.disconnect();
  else machine.probe = await probe(backend.shell, name, choice.backend !== 'ssh');
  if (choice.backend === 'slurm' && !machine.probe?.slurm) throw new Problem('machineLacksSlurm', { name });
  // Where Slurm answers, this is likely a login node, on which no job belongs.
  if (machine.probe?.slurm) machine.backend = 'slurm';
  checkResources(machine, machine.defaults);
  await refuseIfBusy(services, name);
  await compute.stopFollowing(name);
  return save(services, machine);
}

export async function probeMachine(
  services: Services,
  { name, mayAsk }: Asking & { name: string },
): Promise<MachineStanding> {
  const follower = await services.compute.followerOf(name);
  await follower.connect(mayAsk);
  const machine = machineNamed(services.stateDir, name);
  if (machine.backend === 'modal') return services.compute.standingOf(machine);
  return save(services, {
    ...machine,
    probe: await probe(follower.backend.shell, machine.name, machine.backend === 'slurm'),
  });
}

export async function cleanMachine(
  services: Services,
  { name, mayAsk }: Asking & { name: string },
): Promise<void> {
  const follower = await services.compute.followerOf(name);
  await follower.connect(mayAsk);
  await refuseIfBusy(services, follower.machine.name);
  // The folder may be one that the user keeps other things in, so only names of our making are removed.
  await follower.backend.shell.text(
    `find inputs -maxdepth 1 -type f -name '${'[0-9a-f]'.repeat(64)}' -exec rm -f {} +
    for folder in jobs/*; do [ ! -e "$folder/observer/sitecustomize.py" ] || rm -rf "$folder" || exit; done`,
    new AbortController().signal,
  );
}

export async function removeMachine(
  services: Services,
  { name: typed, force }: { name: string; force: boolean },
): Promise<void> {
  const { stateDir, compute, changes } = services;
  const { name } = machineNamed(stateDir, typed);
  if (!force) await refuseIfBusy(services, name);
  const { backend } = await compute.followerOf(name);
  await compute.stopFollowing(name);
  for (const job of compute.jobs.openOn(name)) {
    job.closed = true;
    await endUnrun(services, job, job.arms.filter(isUnderWay), 'unknown', 'Its machine was removed.');
  }
  saveMachine(stateDir, name);
  changes.announce('machines');
  await backend.disconnect();
}

function save({ stateDir, compute, changes }: Services, machine: Machine): MachineStanding {
  saveMachine(stateDir, machine.name, machine);
  changes.announce('machines');
  return compute.standingOf(machine);
}

/** A job that has just ended is only being tidied away, and is waited for. */
async function refuseIfBusy(services: Services, name: string): Promise<void> {
  const open = (): StoredJob[] => services.compute.jobs.openOn(name);
  const underWay = (): number => open().filter(({ arms }) => arms.some(isUnderWay)).length;
  await waitUntil(services, () => open().length === 0 || underWay() > 0);
  if (underWay() > 0) throw new Problem('machineBusy', { name, count: underWay() });
}

/** `ssh` takes a port only in an address. */
function withPortAsAddress(host: string): string {
  return /^[^:/]+:\d+$/.test(host) ? `ssh://${host}` : host;
}

function configFile(typed: string | undefined): string | undefined {
  const file = typed && path.resolve(homedir(), expandHome(typed));
  if (file && !existsSync(file)) throw new Problem('sshConfigMissing', { path: file });
  return file || undefined;
}
