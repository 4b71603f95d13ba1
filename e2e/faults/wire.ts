import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';
import { pipeline } from 'node:stream';

/** Stands between the clients and the host, so that their connections can be cut. */
export class Wire implements AsyncDisposable {
  hostPort = 0;
  readonly #sockets = new Set<Socket>();
  readonly #server = createServer({ noDelay: true }, (near) => {
    const far = connect({ port: this.hostPort, host: '127.0.0.1', noDelay: true });
    this.#sockets.add(near);
    pipeline(near, far, near, () => this.#sockets.delete(near));
  });

  static async lay(): Promise<Wire> {
    const wire = new Wire();
    await once(wire.#server.listen(0, '127.0.0.1'), 'listening');
    return wire;
  }

  get url(): string {
    return `http://127.0.0.1:${(this.#server.address() as AddressInfo).port}`;
  }

  /** Drops every connection with no closing handshake. Returns how many there were. */
  cut(): number {
    const open = [...this.#sockets].filter((socket) => !socket.destroyed);
    for (const socket of open) socket.destroy();
    return open.length;
  }

  async [Symbol.asyncDispose](): Promise<void> {
    this.cut();
    await this.#server[Symbol.asyncDispose]();
  }
}
