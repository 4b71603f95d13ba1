import { existsSync, rmSync } from 'node:fs';
import path from 'node:path';
import { z } from 'zod';
import type { GatewayAddress } from '../../shared/api/transport.ts';
import { Problem } from '../../shared/problems/problem.ts';
import { type DocumentFormat, readDocument, writeDocument } from '../store/document.ts';
import { isLocked, tryLock } from '../store/lock.ts';

const ADDRESS: DocumentFormat<GatewayAddress> = {
  version: 1,
  schema: z.object({ url: z.string(), token: z.string() }),
  secret: true,
};

// A client that looks for a host holds the lock for an instant.
const CLAIM_WAIT_MS = 250;

function lockFile(stateDir: string): string {
  return path.join(stateDir, 'host.lock');
}

function addressFile(stateDir: string): string {
  return path.join(stateDir, 'host.json');
}

/** Makes this process the one host of a state folder. */
export function claimStateDir(stateDir: string): Disposable {
  const lock = tryLock(lockFile(stateDir), CLAIM_WAIT_MS);
  if (!lock) throw new Problem('hostRunning', { stateDir });
  rmSync(addressFile(stateDir), { force: true });
  return lock;
}

export function publishAddress(stateDir: string, address: GatewayAddress): Disposable {
  writeDocument(addressFile(stateDir), ADDRESS, address);
  return { [Symbol.dispose]: () => rmSync(addressFile(stateDir), { force: true }) };
}

/** True from the start of a host's start-up to the end of its shutdown. */
export function isClaimed(stateDir: string): boolean {
  return existsSync(lockFile(stateDir)) && isLocked(lockFile(stateDir));
}

/** The lock is checked first: a killed host leaves its address behind, and a stranger may have that port now. */
export function findRunningHost(stateDir: string): GatewayAddress | undefined {
  return isClaimed(stateDir) ? readDocument(addressFile(stateDir), ADDRESS) : undefined;
}
