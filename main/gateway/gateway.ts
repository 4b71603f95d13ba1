import { type IncomingMessage, type Server, STATUS_CODES } from 'node:http';
import type { Duplex } from 'node:stream';
import { getRequestListener } from '@hono/node-server';
import { RPCHandler } from '@orpc/server/ws';
import { WebSocketServer } from 'ws';
import { MAX_REQUEST_BYTES, SOCKET_PATH, SOCKET_PROTOCOL } from '../../shared/api/transport.ts';
import { Problem } from '../../shared/problems/problem.ts';
import { Pulse } from '../host/pulse.ts';
import type { Services } from '../host/services.ts';
import { explainingErrors, toApiError } from './api-errors.ts';
import { admit, pathOf } from './gate.ts';
import { router } from './router.ts';
import { createRoutes } from './routes.ts';

/** Once disposed of, it takes no new client. Agents can still report, until the services have stopped. */
export interface Gateway extends Disposable {
  /** How many windows and commands are connected. */
  clientCount(): number;
  /** Fires when one comes or goes. */
  presence: Pulse;
}

/** Serves the API twice behind one gate: as REST for scripts, and over one WebSocket for our own clients. */
export function serveGateway(server: Server, services: Services): Gateway {
  const { logger, tokens } = services;
  const presence = new Pulse();
  const routes = createRoutes(services);
  const rpc = new RPCHandler(router, { clientInterceptors: [explainingErrors(logger)] });
  const sockets = new WebSocketServer({
    noServer: true,
    maxPayload: MAX_REQUEST_BYTES,
    handleProtocols: () => SOCKET_PROTOCOL,
  });

  const respond = getRequestListener(
    (request, { incoming }) => {
      try {
        return routes.fetch(request, { caller: admit(incoming as IncomingMessage, tokens) });
      } catch (error) {
        const refusal = toApiError(error, logger);
        return Response.json(refusal.toJSON(), { status: refusal.status });
      }
    },
    { overrideGlobalObjects: false },
  );
  server.on('request', (request, response) => void respond(request, response));

  server.on('upgrade', (request: IncomingMessage, stream: Duplex, head: Buffer) => {
    stream.on('error', (error) => logger.debug({ err: error }, 'a connection broke'));
    try {
      const caller = admit(request, tokens);
      if (pathOf(request) !== SOCKET_PATH) throw new Problem('routeUnknown', { path: pathOf(request) });
      sockets.handleUpgrade(request, stream, head, (socket) => {
        socket.on('error', (error) => logger.warn({ err: error }, 'a client was disconnected'));
        socket.on('close', () => presence.fire());
        presence.fire();
        void rpc.upgrade(socket, { context: { ...services, caller } });
      });
    } catch (error) {
      const { status } = toApiError(error, logger);
      stream.end(`HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\nConnection: close\r\n\r\n`);
    }
  });

  return { clientCount: () => sockets.clients.size, presence, [Symbol.dispose]: () => sockets.close() };
}
