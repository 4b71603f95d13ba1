// The keeper's entry. It is bundled into one file, so that an update cannot take away a part that it has yet to load.
import { hash, timingSafeEqual } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync, rmSync } from 'node:fs';
import { connect, createServer, type Socket } from 'node:net';
import { isWindows } from '../platform/paths.ts';
import { STOP_SIGNALS } from '../platform/processes.ts';
import { isNobodyListening } from '../platform/sockets.ts';
import { Keeper } from './keeper.ts';
import { keeperPlaces } from './places.ts';
import { encode, type Greeting, onLines, type Request } from './protocol.ts';

const FIRST_CLIENT_MS = 30_000;
const MAX_GREETING_BYTES = 4096;

const places = keeperPlaces(process.argv[2] ?? '');
const token = hash('sha256', readFileSync(places.token), 'buffer');
const clients = new Set<Socket>();
const server = createServer(serve);
const keeper = new Keeper(places, () => {
  for (const client of clients) client.write(encode({}));
  leaveIfIdle();
});

function serve(socket: Socket): void {
  socket.on('error', () => socket.destroy());
  socket.on('close', () => clients.delete(socket) && leaveIfIdle());
  socket.on('data', () => !clients.has(socket) && socket.bytesRead > MAX_GREETING_BYTES && socket.destroy());
  onLines(socket, (line) => {
    answer(socket, line).catch(() => socket.destroy());
  });
}

/** Rejects for a stranger, and for anything that is not a request. */
async function answer(socket: Socket, line: string): Promise<void> {
  const { call, method, params } = JSON.parse(line) as Request;
  if (method === 'greet' || !clients.has(socket)) return greet(socket, call, params);
  try {
    const result: unknown = await keeper.methods[method](params as never);
    socket.write(encode({ call, result }));
  } catch (error) {
    socket.write(encode({ call, error: error instanceof Error ? error.message : String(error) }));
  }
}

function greet(socket: Socket, call: number, params: unknown): void {
  const offered = hash('sha256', (params as { token: string }).token, 'buffer');
  if (!timingSafeEqual(offered, token)) throw new Error('wrong token');
  clients.add(socket);
  const result: Greeting = { pid: process.pid, methods: Object.keys(keeper.methods) };
  socket.write(encode({ call, result }));
}

function leaveIfIdle(): void {
  if (clients.size === 0 && !keeper.isNeeded) void leave();
}

async function leave(): Promise<void> {
  if (!server.listening) return;
  server.close();
  for (const client of clients) client.destroy();
  await keeper.save();
  process.exit();
}

async function hasPredecessor(): Promise<boolean> {
  const probe = connect(places.socket);
  try {
    await once(probe, 'connect');
    return true;
  } catch (error) {
    return !isNobodyListening(error);
  } finally {
    probe.destroy();
  }
}

if (!(await hasPredecessor())) {
  if (!isWindows) rmSync(places.socket, { force: true });
  server.listen(places.socket);
  setTimeout(leaveIfIdle, FIRST_CLIENT_MS).unref();
  for (const signal of STOP_SIGNALS) process.on(signal, () => void leave());
  // One terminal's fault must not end the programs in all the others.
  process.on('uncaughtException', (error) => console.error(error));
  server.on('error', (error) => {
    console.error(error);
    process.exit(1);
  });
}
