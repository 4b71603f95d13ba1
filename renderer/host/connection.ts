import { type ClientLink, createORPCClient, ORPCError } from '@orpc/client';
import { RPCLink } from '@orpc/client/websocket';
import { create } from 'zustand';
import type { Api } from '../../shared/api/contract.ts';
import {
  API_PREFIX,
  explainClosing,
  type GatewayAddress,
  socketArguments,
} from '../../shared/api/transport.ts';
import { Problem } from '../../shared/problems/problem.ts';
import { findGateway } from './access.ts';
import { watchLine } from './heartbeat.ts';
import { bridge } from './native.ts';

const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 2000;
const OPENING_MS = 15_000;

interface ConnectionState {
  online: boolean;
  /** Why the last attempt to reconnect failed. */
  failure: unknown;
}

export const useConnection = create<ConnectionState>(() => ({ online: false, failure: null }));

let current: { socket: WebSocket; link: ClientLink<object>; closeCode?: number } | null = null;
let attempt: Promise<void> | null = null;

/** Calls go over whichever socket is open now, and fail at once when none is. */
export const api: Api = createORPCClient({
  async call(path, input, options) {
    if (!current) throw new Problem('connectionLost');
    const line = current;
    try {
      return await line.link.call(path, input, options);
    } catch (error) {
      const lost = !(error instanceof ORPCError) && line.socket.readyState !== WebSocket.OPEN;
      throw lost ? explainClosing(line.closeCode) : error;
    }
  },
});

/** Opens the one socket, unless it is open. Once it has been, it comes back by itself. */
export function connect(): Promise<void> {
  return connectTo(findGateway);
}

async function connectTo(find: () => Promise<GatewayAddress>): Promise<void> {
  if (current) return;
  attempt ??= find()
    .then(openSocket)
    .finally(() => (attempt = null));
  await attempt;
}

/** Resolves at once if there is a connection, and otherwise when it is back. */
export function untilConnected(): Promise<void> {
  return new Promise((resolve) => {
    if (current) return resolve();
    const unsubscribe = useConnection.subscribe(({ online }) => {
      if (!online) return;
      unsubscribe();
      resolve();
    });
  });
}

async function openSocket(address: GatewayAddress): Promise<void> {
  const socket = new WebSocket(...socketArguments(address));
  // Blobs are read asynchronously, which could reorder messages.
  socket.binaryType = 'arraybuffer';
  const deadline = setTimeout(() => socket.close(), OPENING_MS);
  await new Promise((resolve, reject) => {
    socket.addEventListener('open', resolve);
    socket.addEventListener('close', () => reject(new Problem('hostUnreachable', { url: address.url })));
  }).finally(() => clearTimeout(deadline));
  const onClose = ({ code }: CloseEvent): void => {
    if (current) current.closeCode = code;
    current = null;
    useConnection.setState({ online: false });
    // Straight to the socket, since a request could hang on a kept connection that died with it.
    reconnectAfter(FIRST_RETRY_MS, () => Promise.resolve(address));
  };
  socket.addEventListener('close', onClose, { once: true });
  current = { socket, link: linkOver(socket) };
  // The desktop window has no network between it and its host.
  if (!bridge) keepWatch(socket, address);
  useConnection.setState({ online: true, failure: null });
}

function keepWatch(socket: WebSocket, { url, token }: GatewayAddress): void {
  watchLine({
    socket,
    pulse: (id) => api.system.pulse({ id }),
    async wasHeard(id, signal) {
      const headers = { authorization: `Bearer ${token}` };
      const response = await fetch(`${url}${API_PREFIX}/pulses/${id}`, { method: 'POST', headers, signal });
      return response.ok && ((await response.json()) as { heard: boolean }).heard;
    },
    onDead() {
      socket.close();
      // The browser's own event would wait for a farewell that never comes.
      socket.dispatchEvent(new CloseEvent('close'));
    },
  });
}

/**
 * oRPC throws, where nobody can catch it, when a call is aborted on a socket that has closed. So it is never told
 * of that state: the `close` event fails every open call anyway.
 */
function linkOver(socket: WebSocket): ClientLink<object> {
  return new RPCLink({
    websocket: {
      readyState: WebSocket.OPEN,
      addEventListener: socket.addEventListener.bind(socket),
      removeEventListener: socket.removeEventListener.bind(socket),
      send(message) {
        if (socket.readyState === WebSocket.OPEN) socket.send(message);
      },
    },
  });
}

function reconnectAfter(delay: number, find = findGateway): void {
  setTimeout(() => {
    connectTo(find).catch((failure: unknown) => {
      useConnection.setState({ failure });
      reconnectAfter(Math.min(delay * 2, LONGEST_RETRY_MS));
    });
  }, delay);
}

/** Follows a stream now and after every reconnect, until the returned function is called. */
export function whileConnected(
  follow: (signal: AbortSignal) => Promise<void>,
  onError: (error: unknown) => void,
): () => void {
  let controller = new AbortController();
  const restart = (online: boolean): void => {
    controller.abort();
    if (!online) return;
    controller = new AbortController();
    const { signal } = controller;
    follow(signal).catch((error: unknown) => {
      if (!signal.aborted) onError(error);
    });
  };
  restart(useConnection.getState().online);
  const unsubscribe = useConnection.subscribe((now, before) => {
    if (now.online !== before.online) restart(now.online);
  });
  return () => {
    unsubscribe();
    controller.abort();
  };
}
