import type { Machine } from '../../../shared/domain/machine.ts';
import type { Foundation } from '../../host/foundation.ts';
import { SshConnection } from '../ssh/connection.ts';
import type { Backend } from './backend.ts';
import { PlainBackend } from './plain.ts';
import { SlurmBackend } from './slurm.ts';

export async function backendFor(machine: Machine, foundation: Foundation): Promise<Backend> {
  const environment = await foundation.environment;
  if (machine.backend === 'modal') {
    const { ModalBackend, modalClient } = await import('./modal.ts');
    return new ModalBackend(modalClient(environment), machine);
  }
  const connection = new SshConnection(machine, { stateDir: foundation.stateDir, environment });
  return new (machine.backend === 'slurm' ? SlurmBackend : PlainBackend)(connection, machine);
}
