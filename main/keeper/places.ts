import path from 'node:path';
import { localSocketPath } from '../platform/sockets.ts';
import { PROTOCOL } from './protocol.ts';

export interface KeeperPlaces {
  folder: string;
  socket: string;
  token: string;
  log: string;
  screenOf(id: string): string;
}

export function keeperPlaces(stateDir: string): KeeperPlaces {
  const folder = path.join(stateDir, 'keeper');
  return {
    folder,
    socket: localSocketPath(folder, `${PROTOCOL}.sock`),
    token: path.join(folder, 'token'),
    log: path.join(folder, 'keeper.log'),
    screenOf: (id) => path.join(folder, `${id}.screen.json`),
  };
}
