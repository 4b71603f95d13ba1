import type { Machine } from '../../../shared/domain/machine.ts';
import { RemoteShell } from '../remote-shell.ts';
import type { Ask } from '../ssh/askpass.ts';
import type { SshConnection } from '../ssh/connection.ts';

/** What the backends that are reached by `ssh` have in common. */
export abstract class OverSsh {
  readonly shell: RemoteShell;
  readonly #connection: SshConnection;

  constructor(connection: SshConnection, machine: Machine) {
    this.#connection = connection;
    this.shell = new RemoteShell(connection, machine);
  }

  connect(ask: Ask | undefined): Promise<void> {
    return this.#connection.connect(ask);
  }

  disconnect(): Promise<void> {
    return this.#connection.disconnect();
  }
}
