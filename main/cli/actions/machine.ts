import path from 'node:path';
import type { BackendKind, Resources } from '../../../shared/domain/machine.ts';
import { BACKEND_NAMES } from '../../compute/plan-text.ts';
import { expandHome } from '../../platform/paths.ts';
import { onlyAPerson } from '../agent-shell.ts';
import { describeMachine } from '../compute-text.ts';
import type { CommonFlags } from '../flags.ts';
import { connectToHost } from '../host-connection.ts';
import { printResult, table } from '../output.ts';
import { signingIn } from '../signing-in.ts';

export type ResourceFlags = Omit<Resources, 'modules'> & { module?: string[] };

interface AddFlags extends CommonFlags, ResourceFlags {
  name?: string;
  slurm?: boolean;
  modal?: boolean;
  sshConfig?: string;
  folder?: string;
  interval?: number;
}

export function resourcesOf(flags: ResourceFlags): Resources {
  const {
    time,
    cpus,
    memory,
    gpus,
    partition,
    account,
    module: modules,
    setup,
    image,
    parallel,
    price,
  } = flags;
  return { time, cpus, memory, gpus, partition, account, modules, setup, image, parallel, price };
}

export async function list(flags: CommonFlags): Promise<void> {
  using connection = await connectToHost(flags);
  printResult(flags, await connection.api.machines.list(), (machines) => {
    const rows = machines.map(({ name, backend, host, activeJobs, problem }) => [
      name,
      BACKEND_NAMES[backend],
      host,
      problem?.message ?? (activeJobs > 0 ? `${activeJobs} under way` : ''),
    ]);
    return table(rows) || 'No machines yet. Add one with `benchtop machine add HOST`.';
  });
}

export async function add(host: string, flags: AddFlags): Promise<void> {
  onlyAPerson(flags);
  using connection = await connectToHost(flags);
  const { api } = connection;
  const choice = {
    host,
    name: flags.name,
    backend: backendOf(flags),
    sshConfig: flags.sshConfig && path.resolve(expandHome(flags.sshConfig)),
    folder: flags.folder,
    intervalSeconds: flags.interval,
    defaults: resourcesOf(flags),
  };
  printResult(
    flags,
    await signingIn(api, (mayAsk) => api.machines.add({ ...choice, mayAsk })),
    describeMachine,
  );
}

function backendOf({ modal, slurm }: AddFlags): BackendKind | undefined {
  if (modal) return 'modal';
  if (slurm === undefined) return undefined;
  return slurm ? 'slurm' : 'ssh';
}

export async function probe(name: string, flags: CommonFlags): Promise<void> {
  using connection = await connectToHost(flags);
  const { api } = connection;
  printResult(flags, await signingIn(api, (mayAsk) => api.machines.probe({ name, mayAsk })), describeMachine);
}

export async function clean(name: string, flags: CommonFlags): Promise<void> {
  onlyAPerson(flags);
  using connection = await connectToHost(flags);
  const { api } = connection;
  await signingIn(api, (mayAsk) => api.machines.clean({ name, mayAsk }));
  printResult(flags, { name }, () => `Removed the inputs and job folders on ${name}.`);
}

export async function remove(name: string, flags: CommonFlags & { force?: boolean }): Promise<void> {
  onlyAPerson(flags);
  using connection = await connectToHost(flags);
  await connection.api.machines.remove({ name, force: flags.force });
  printResult(flags, { name }, () => `Removed ${name}. The files of its jobs are still on it.`);
}
