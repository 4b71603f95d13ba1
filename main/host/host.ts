import type { GatewayAddress } from '../../shared/api/transport.ts';
import { VERSION } from '../../shared/version.ts';
import type { RemoteOverrides } from '../access/remote-access.ts';
import { createAccessServices } from '../access/services.ts';
import { storedOwnerToken } from '../access/tokens.ts';
import { type Gateway, serveGateway } from '../gateway/gateway.ts';
import { Listener } from '../gateway/listener.ts';
import { childEnvironment, type Environment } from '../platform/environment.ts';
import { createStateDir, type Locations } from '../platform/locations.ts';
import { ChangeFeed } from './change-feed.ts';
import { openLogger } from './logger.ts';
import { claimStateDir, publishAddress } from './presence.ts';
import { createServices, type Services } from './services.ts';

export interface HostOptions extends Locations {
  environment: Environment | Promise<Environment>;
  /** Without one, the usual port if it is free, and otherwise any. */
  port?: number;
  /** The owner's. */
  token?: string;
  remote?: RemoteOverrides;
  onDemand?: boolean;
}

export interface Host extends AsyncDisposable {
  address: GatewayAddress;
  services: Services;
  gateway: Gateway;
}

/** Starts the host, the same under Electron and under plain Node. Throws `hostRunning` if there is one already. */
export async function startHost(options: HostOptions): Promise<Host> {
  const { stateDir, workspace, onDemand = false } = options;
  await using starting = new AsyncDisposableStack();
  createStateDir(stateDir);
  starting.use(claimStateDir(stateDir));

  const logger = openLogger(stateDir);
  starting.defer(() => logger.info('stopped'));
  // A library that talks to another program, as Playwright does, must not end every turn and terminal when that fails.
  const logRejection = (err: unknown): void => logger.error({ err }, 'a rejection was not handled');
  starting.adopt(
    process.on('unhandledRejection', logRejection),
    () => void process.off('unhandledRejection', logRejection),
  );
  const token = options.token ?? storedOwnerToken(stateDir);
  const listener = starting.use(await Listener.start(options.port));
  const address = { url: listener.url, token };

  const environment = Promise.resolve(options.environment).then(childEnvironment);
  const changes = new ChangeFeed();
  const access = createAccessServices({ stateDir, ownerToken: token, listener, changes, logger });
  const services = createServices(
    { stateDir, workspace, onDemand, url: address.url, environment, logger, changes, ...access },
    starting,
  );
  const gateway = starting.use(serveGateway(listener.server, services));
  await access.remote.start(options.remote);
  starting.use(publishAddress(stateDir, address));
  logger.info({ version: VERSION, url: address.url }, 'started');
  services.investigations.open(services);
  services.compute.open(services);

  const running = starting.move();
  return { address, services, gateway, [Symbol.asyncDispose]: () => running.disposeAsync() };
}
