import { TURN_TOKEN } from '../../shared/api/peers.ts';
import { Problem } from '../../shared/problems/problem.ts';
import { type Connection, connect } from '../gateway/client.ts';
import { findRunningHost } from '../host/presence.ts';
import { resolveLocations } from '../platform/locations.ts';
import type { CommonFlags } from './flags.ts';
import { namedGateway } from './gateway-choice.ts';

/** Whether an agent of this host runs the command. One that is pointed at another host is a script like any other. */
function isAgents(flags: CommonFlags): boolean {
  const isOwnHost =
    !namedGateway(flags) && resolveLocations(flags).stateDir === resolveLocations({}).stateDir;
  return Boolean(process.env.BENCHTOP_AGENT) && isOwnHost;
}

/** For what an agent must not decide for the user. It catches a mistake; only the sandbox stops an evasion. */
export function onlyAPerson(flags: CommonFlags): void {
  if (isAgents(flags)) throw new Problem('personOnly');
}

/** Approving an agent's command does not approve sending data away, or spending an allocation. */
export function refuseAgentsJob(flags: CommonFlags): void {
  if (isAgents(flags)) throw new Problem('jobNeedsTool');
}

/** In an agent's shell, a connection that speaks for its turn. Undefined anywhere else. */
export async function connectAsTurn(flags: CommonFlags): Promise<Connection | undefined> {
  if (!isAgents(flags)) return undefined;
  const [host, token] = [findRunningHost(resolveLocations(flags).stateDir), process.env[TURN_TOKEN]];
  if (!host || !token) throw new Problem('peerNeedsTurn');
  return connect({ url: host.url, token }).catch((error: unknown) => {
    throw error instanceof Problem && error.code === 'tokenRefused' ? new Problem('peerNeedsTurn') : error;
  });
}
