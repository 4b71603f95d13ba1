import { once } from 'node:events';
import { createORPCClient, ORPCError } from '@orpc/client';
import { RPCLink } from '@orpc/client/websocket';
import { WebSocket } from 'ws';
import type { Api } from '../../shared/api/contract.ts';
import { type GatewayAddress, socketArguments, TOKEN_PATTERN } from '../../shared/api/transport.ts';
import { messageOf, Problem } from '../../shared/problems/problem.ts';

const HANDSHAKE_TIMEOUT_MS = 10_000;

export interface Connection extends Disposable {
  api: Api;
  closed: Promise<unknown>;
}

/** Connects to a host from Node. Unlike `fetch`, `ws` never goes through a proxy. */
export async function connect(address: GatewayAddress): Promise<Connection> {
  const socket = await openSocket(address);
  // The close that follows an error fails every pending call.
  socket.on('error', () => socket.terminate());
  const link = new RPCLink({
    websocket: socket as unknown as globalThis.WebSocket,
    interceptors: [
      (call) =>
        call.next().catch((error: unknown) => {
          const lost = !(error instanceof ORPCError) && socket.readyState !== WebSocket.OPEN;
          throw lost ? new Problem('connectionLost') : error;
        }),
    ],
  });
  const closed = new Promise((resolve) => socket.once('close', resolve));
  return { api: createORPCClient(link), closed, [Symbol.dispose]: () => socket.close() };
}

async function openSocket(address: GatewayAddress): Promise<WebSocket> {
  if (!TOKEN_PATTERN.test(address.token)) throw new Problem('tokenRefused');
  try {
    const socket = new WebSocket(...socketArguments(address), { handshakeTimeout: HANDSHAKE_TIMEOUT_MS });
    await once(socket, 'open');
    return socket;
  } catch (error) {
    throw messageOf(error).endsWith(': 401')
      ? new Problem('tokenRefused')
      : new Problem('hostUnreachable', { url: address.url });
  }
}
