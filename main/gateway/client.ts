import { type IncomingMessage, request as requestHttp } from 'node:http';
import { request as requestHttps } from 'node:https';
import type { Socket } from 'node:net';
import type { Readable } from 'node:stream';
import { json } from 'node:stream/consumers';
import { createORPCClient, mapEventIterator, ORPCError } from '@orpc/client';
import { RPCLink } from '@orpc/client/websocket';
import { WebSocket } from 'ws';
import type { Api } from '../../shared/api/contract.ts';
import {
  explainClosing,
  type GatewayAddress,
  socketArguments,
  TOKEN_PATTERN,
} from '../../shared/api/transport.ts';
import { messageOf, Problem, reportOf } from '../../shared/problems/problem.ts';
import { errorCode } from '../platform/file-errors.ts';

const HANDSHAKE_TIMEOUT_MS = 10_000;
/** Well inside the minute after which reverse proxies drop a quiet connection. */
const PING_INTERVAL_MS = 20_000;
const MAX_UNANSWERED_PINGS = 6;

export interface Connection extends Disposable {
  api: Api;
  closed: Promise<unknown>;
}

/** Connects to a host from Node. Unlike `fetch`, `ws` never goes through a proxy. */
export async function connect(address: GatewayAddress): Promise<Connection> {
  const socket = await openSocket(address);
  // The close that follows an error fails every pending call.
  socket.on('error', () => socket.terminate());
  let closeCode: number | undefined;
  socket.once('close', (code) => (closeCode = code));
  const explain = (error: unknown): unknown => {
    const isLost = !(error instanceof ORPCError) && socket.readyState !== WebSocket.OPEN;
    return isLost ? explainClosing(closeCode) : error;
  };
  const link = new RPCLink({
    websocket: socket as unknown as globalThis.WebSocket,
    interceptors: [
      async (call) => {
        const result = await call.next().catch((error: unknown) => Promise.reject(explain(error)));
        // A stream fails later, as it is read.
        return isStream(result)
          ? mapEventIterator(result, { value: async (item) => item, error: async (error) => explain(error) })
          : result;
      },
    ],
  });
  const closed = new Promise((resolve) => socket.once('close', resolve));
  return { api: createORPCClient(link), closed, [Symbol.dispose]: () => socket.close() };
}

function isStream(result: unknown): result is AsyncIterator<unknown> {
  return typeof result === 'object' && result !== null && Symbol.asyncIterator in result;
}

/**
 * A plain request, for what the socket cannot carry: a file of any size, or a call made before there is a token.
 * A stream is sent as it is, and any other body as JSON.
 */
export async function requestRoute(
  { url, token }: { url: string; token?: string },
  route: string,
  body?: Readable | Record<string, string>,
): Promise<IncomingMessage> {
  const address = new URL(url.replace(/\/+$/, '') + route);
  const stream = typeof body?.pipe === 'function' ? (body as Readable) : undefined;
  const request = (address.protocol === 'https:' ? requestHttps : requestHttp)(address, {
    method: body ? 'POST' : 'GET',
    headers: {
      ...(token && { authorization: `Bearer ${token}` }),
      ...(body && { 'content-type': stream ? 'application/octet-stream' : 'application/json' }),
      // Otherwise the host hangs up as it refuses an upload, and the reset can overtake its reason.
      connection: 'keep-alive',
    },
    // A request with an agent of its own never goes through a proxy.
    agent: false,
  });
  const reply = await new Promise<IncomingMessage>((resolve, reject) => {
    request.on('response', resolve).on('error', (error) => {
      if (error instanceof Problem) reject(error);
      else reject(token ? new Problem('connectionLost') : explainFailure(error, url));
    });
    if (stream) stream.on('error', (error) => request.destroy(error)).pipe(request);
    else request.end(body && JSON.stringify(body));
  });
  if (reply.statusCode === 200) return reply;
  stream?.destroy();
  throw await explainRefusal(reply, url).finally(() => request.destroy());
}

function openSocket(address: GatewayAddress): Promise<WebSocket> {
  return new Promise((resolve, reject) => {
    if (!TOKEN_PATTERN.test(address.token)) throw new Problem('tokenRefused');
    const socket = new WebSocket(...socketArguments(address), { handshakeTimeout: HANDSHAKE_TIMEOUT_MS });
    socket.once('open', () => resolve(socket));
    socket.once('error', (error) => reject(explainFailure(error, address.url)));
    socket.once('upgrade', (reply) => watchLink(socket, reply.socket));
    socket.once('unexpected-response', (_request, reply) => {
      void explainRefusal(reply, address.url)
        .then(reject)
        .finally(() => socket.terminate());
    });
  });
}

/** A link that has died without a word would otherwise leave a command waiting for ever. */
function watchLink(socket: WebSocket, wire: Socket): void {
  let heard = 0;
  let unanswered = 0;
  const timer = setInterval(() => {
    unanswered = wire.bytesRead === heard ? unanswered + 1 : 0;
    heard = wire.bytesRead;
    if (unanswered >= MAX_UNANSWERED_PINGS) socket.terminate();
    else socket.ping();
  }, PING_INTERVAL_MS).unref();
  socket.once('close', () => clearInterval(timer));
}

function explainFailure(error: unknown, url: string): Problem {
  const code = errorCode(error) ?? '';
  if (/CERT|UNABLE_TO_|HOSTNAME_MISMATCH/.test(code)) {
    return new Problem('gatewayCertificate', { url, detail: messageOf(error).replace(/;.*/s, '') });
  }
  if (/EPROTO|ERR_SSL_/.test(code)) return new Problem('gatewayNotEncrypted', { url });
  return new Problem(code === 'ECONNRESET' ? 'gatewayHungUp' : 'hostUnreachable', { url });
}

/** The host's own reason where it gives one. A proxy's page, or a refused upgrade, has only a status. */
async function explainRefusal(reply: IncomingMessage, url: string): Promise<Error> {
  const [body] = await Promise.allSettled([json(reply)]);
  const reason = Object.assign(new Error(), body.status === 'fulfilled' && body.value);
  const { code } = reportOf(reason);
  const status = reply.statusCode ?? 0;
  if (code === 'tokenRefused') return new Problem('tokenRefused');
  if (code !== 'unexpected' && code !== 'routeUnknown') return reason;
  if (status === 401) return new Problem('tokenRefused');
  if (status > 500) return new Problem('hostUnreachable', { url });
  return reason.message && status === 500 ? reason : new Problem('gatewayMisdirected', { url, status });
}
