import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { AddressInfo, Socket } from 'node:net';
import { Problem } from '../../shared/problems/problem.ts';
import { errorCode } from '../platform/file-errors.ts';

const LOOPBACK = '127.0.0.1';
const USUAL_PORT = 4098;
const ANY_PORT = 0;

export interface Listener extends AsyncDisposable {
  server: Server;
  url: string;
}

/** A port that the user asked for is never swapped for another. */
export async function listenOnLoopback(port: number | undefined): Promise<Listener> {
  try {
    return await listen(port ?? USUAL_PORT);
  } catch (error) {
    if (port === undefined) return listen(ANY_PORT);
    if (errorCode(error) === 'EADDRINUSE') throw new Problem('portInUse', { port });
    if (errorCode(error) === 'EACCES') throw new Problem('portForbidden', { port });
    throw error;
  }
}

/** A port that was free a moment ago, for a child that cannot pick its own. */
export async function findFreePort(): Promise<number> {
  await using listener = await listen(ANY_PORT);
  return Number(new URL(listener.url).port);
}

async function listen(port: number): Promise<Listener> {
  // An upload of research data may take hours.
  const server = createServer({ requestTimeout: 0 });
  // `closeAllConnections` leaves out upgraded sockets.
  const sockets = new Set<Socket>();
  server.on('connection', (socket) => {
    sockets.add(socket);
    socket.once('close', () => sockets.delete(socket));
  });
  await once(server.listen(port, LOOPBACK), 'listening');
  return {
    server,
    url: `http://${LOOPBACK}:${(server.address() as AddressInfo).port}`,
    async [Symbol.asyncDispose]() {
      const closed = server[Symbol.asyncDispose]();
      for (const socket of sockets) socket.destroy();
      await closed;
    },
  };
}
