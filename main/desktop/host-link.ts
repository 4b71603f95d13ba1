import { setTimeout } from 'node:timers/promises';
import type { GatewayAddress } from '../../shared/api/transport.ts';
import { reportOf } from '../../shared/problems/problem.ts';
import { connect, type Connection } from '../gateway/client.ts';
import { type HostOptions, startHost } from '../host/host.ts';
import { findRunningHost } from '../host/presence.ts';
import type { Services } from '../host/services.ts';

const PATIENCE_MS = 15_000;
const RETRY_MS = 100;

/** What is seen of another host while it starts or stops. */
const PASSING_PROBLEMS = ['hostRunning', 'hostUnreachable'];

interface Link extends AsyncDisposable {
  address: GatewayAddress;
  /** Those of a host in this process. */
  services?: Services;
}

interface Listener {
  /** The host that the window used has gone, and another has taken its place. */
  onMoved: () => void;
  onFailure: (error: unknown) => void;
}

/** The window's host: the one that runs on the state folder already, or else one in this process. */
export class HostLink {
  readonly #options: HostOptions;
  readonly #listener: Listener;
  #link: Promise<Link>;
  #closed = false;

  constructor(options: HostOptions, listener: Listener) {
    this.#options = options;
    this.#listener = listener;
    this.#link = this.#establish();
  }

  async address(): Promise<GatewayAddress> {
    return (await this.#link).address;
  }

  async isWorking(): Promise<boolean> {
    const { services } = await this.#link;
    return services !== undefined && services.investigations.workingCount + services.turns.workingCount > 0;
  }

  async close(): Promise<void> {
    this.#closed = true;
    await (await this.#link)[Symbol.asyncDispose]();
  }

  async #establish(): Promise<Link> {
    const deadline = Date.now() + PATIENCE_MS;
    while (true) {
      try {
        const running = findRunningHost(this.#options.stateDir);
        return await (running ? this.#attach(running) : startHost(this.#options));
      } catch (error) {
        if (!PASSING_PROBLEMS.includes(reportOf(error).code) || Date.now() > deadline) throw error;
        await setTimeout(RETRY_MS);
      }
    }
  }

  /** The connection keeps a host that was started on demand from stopping, even with every window closed. */
  async #attach(address: GatewayAddress): Promise<Link> {
    const connection = await connect(address);
    const replace = (): void => {
      connection[Symbol.dispose]();
      if (this.#closed) return;
      this.#link = this.#establish();
      this.#link.then(this.#listener.onMoved, this.#listener.onFailure);
    };
    untilLost(connection).then(replace, replace);
    return { address, [Symbol.asyncDispose]: async () => connection[Symbol.dispose]() };
  }
}

async function untilLost({ api }: Connection): Promise<void> {
  for await (const _change of await api.system.changes()) continue;
}
