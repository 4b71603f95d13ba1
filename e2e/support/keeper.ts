import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { connect } from 'node:net';
import { keeperPlaces } from '../../main/keeper/places.ts';
import { isAlive } from '../../main/platform/processes.ts';
import { isNobodyListening } from '../../main/platform/sockets.ts';
import { KeeperConnection } from '../../main/terminals/keeper-link.ts';
import { until } from './until.ts';

/** Signals the keeper of a test's own state folder, if it has one, and waits until it is gone. */
export async function endKeeper(stateDir: string, signal: NodeJS.Signals = 'SIGTERM'): Promise<void> {
  if (!existsSync(`${stateDir}/keeper/token`)) return;
  const places = keeperPlaces(stateDir);
  const socket = connect(places.socket);
  const failure = await once(socket, 'connect').then(
    () => undefined,
    (error: unknown) => error,
  );
  if (isNobodyListening(failure)) return;
  const keeper = new KeeperConnection(
    socket,
    () => {},
    () => new Error('the keeper left'),
  );
  const greeting = await keeper
    .call('greet', { token: readFileSync(places.token, 'utf8') })
    .catch(() => undefined);
  if (!greeting) return;
  process.kill(greeting.pid, signal);
  await until(() => !isAlive(greeting.pid) || isZombie(greeting.pid));
}

/** A container may have nobody to collect an orphan. */
function isZombie(pid: number): boolean {
  return process.platform === 'linux' && !existsSync(`/proc/${pid}/cwd`);
}
