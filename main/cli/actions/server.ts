import { setTimeout as delay } from 'node:timers/promises';
import { type GatewayAddress, signInLink, TOKEN_PATTERN } from '../../../shared/api/transport.ts';
import { RemoteSettings, type RemoteStatus } from '../../../shared/domain/access.ts';
import { Problem } from '../../../shared/problems/problem.ts';
import { describeIssues } from '../../../shared/validation.ts';
import type { RemoteOverrides } from '../../access/remote-access.ts';
import { type Host, startHost } from '../../host/host.ts';
import { isClaimed } from '../../host/presence.ts';
import { type Locations, resolveLocations } from '../../platform/locations.ts';
import { STOP_SIGNALS } from '../../platform/processes.ts';
import type { CommonFlags } from '../flags.ts';
import { connectIfRunning } from '../host-connection.ts';
import { printResult, table, warn } from '../output.ts';
import { remoteChanges, type RemoteFlags } from '../remote-flags.ts';
import { describeAccess, showQrCode, warnOfRisks } from '../remote-text.ts';

// A host that another command started is usually on its way out.
const HANDOVER_MS = 5000;
const FIRST_CLIENT_MS = 10_000;
const POLL_MS = 50;
const TURN_POLL_MS = 250;

export interface ServerFlags extends CommonFlags, RemoteFlags {
  port?: number;
  onDemand?: boolean;
}

type OnReady = (link: string) => Promise<void>;

interface Details extends GatewayAddress {
  link: string;
  workspace: string;
  pid: number;
}

/** Serves until a signal arrives, or attaches to the host that is running. `onReady` gets a link that signs in once. */
export async function serve(flags: ServerFlags, onReady?: OnReady): Promise<void> {
  if (flags.token !== undefined && !TOKEN_PATTERN.test(flags.token)) {
    throw new Problem('invalidInput', { detail: 'a token has only letters, digits and . _ ~ + -' });
  }
  const locations = resolveLocations(flags);
  if (flags.onDemand) return serveOnDemand(flags, locations);
  if (await attach(flags, locations, onReady)) return;

  const remote = overridesOf(flags);
  const ownerToken = remote ? undefined : flags.token;
  await using host = await startHost({
    ...locations,
    port: flags.port,
    token: ownerToken,
    remote,
    environment: process.env,
  });
  const stopped = stopSignal();
  const status = host.services.remote.status();
  const { url } = host.address;
  const token = remote && status.token ? status.token : host.address.token;
  const link = signInLink((remote && status.urls[0]) || url, host.services.tokens.issueCode(token));
  announce(flags, { url, token, link, workspace: locations.workspace, pid: process.pid }, status);
  await onReady?.(link);
  await stopped;
}

/** Any of the remote flags turns remote access on for this run, and makes `--token` the remote token. */
function overridesOf(flags: ServerFlags): RemoteOverrides | undefined {
  const changes = RemoteSettings.partial().safeParse(remoteChanges(flags));
  if (!changes.success) throw new Problem('invalidInput', { detail: describeIssues(changes.error.issues) });
  if (Object.keys(changes.data).length === 0) return undefined;
  return { ...changes.data, enabled: true, ...(flags.token && { token: flags.token }) };
}

async function serveOnDemand(flags: ServerFlags, locations: Locations): Promise<void> {
  // The command that reads this pipe leaves long before we do.
  process.stderr.on('error', () => process.stderr.destroy());
  try {
    await using host = await startHost({ ...flags, ...locations, environment: process.env });
    await Promise.race([stopSignal(), noLongerNeeded(host)]);
  } catch (error) {
    // Two commands started a host at once. The other one serves both.
    if (!(error instanceof Problem && error.code === 'hostRunning')) throw error;
  }
}

async function noLongerNeeded({ gateway, services }: Host): Promise<void> {
  await gateway.presence.next(AbortSignal.timeout(FIRST_CLIENT_MS));
  while (
    gateway.clientCount() > 0 ||
    services.turns.workingCount + services.replays.workingCount + services.installations.workingCount > 0 ||
    services.investigations.workingCount + services.compute.workingCount > 0 ||
    services.labs.projectIds().length > 0 ||
    services.catalogue.isInstalling
  ) {
    await gateway.presence.next(AbortSignal.timeout(TURN_POLL_MS));
  }
}

/** False if the state folder is free. */
async function attach(
  flags: ServerFlags,
  { stateDir }: Locations,
  onReady: OnReady | undefined,
): Promise<boolean> {
  await awaitHandover(stateDir);
  using connection = await connectIfRunning(stateDir);
  if (!connection) return false;
  const { api, address } = connection;
  const wantsOtherPort = flags.port && String(flags.port) !== new URL(address.url).port;
  if (wantsOtherPort || overridesOf(flags) || (flags.token ?? address.token) !== address.token) {
    throw new Problem('hostRunning', { stateDir });
  }

  const [{ workspace, pid, onDemand }, { url: link }] = await Promise.all([
    api.system.about(),
    api.system.link(),
  ]);
  warn(`Benchtop is already running on this state folder (process ${pid}), so this link opens that one.`);
  announce(flags, { ...address, link, workspace, pid }, await api.remote.get());
  await onReady?.(link);
  // Such a host lasts only as long as it has a client.
  if (onDemand) await Promise.race([stopSignal(), connection.closed]);
  return true;
}

async function awaitHandover(stateDir: string): Promise<void> {
  {
    using connection = await connectIfRunning(stateDir);
    if (connection && !(await connection.api.system.about()).onDemand) return;
  }
  const deadline = Date.now() + HANDOVER_MS;
  while (isClaimed(stateDir) && Date.now() < deadline) await delay(POLL_MS);
}

function stopSignal(): Promise<unknown> {
  return new Promise((resolve) => STOP_SIGNALS.forEach((signal) => process.once(signal, resolve)));
}

function announce(flags: ServerFlags, details: Details, remote: RemoteStatus): void {
  const isOwners = details.token !== remote.token;
  const others = remote.urls.filter((url) => isOwners || !details.link.startsWith(`${url}/`));
  warnOfRisks(remote);
  printResult(flags, { ...details, access: isOwners ? 'owner' : remote.mode, urls: remote.urls }, () =>
    table([
      ['Workspace', details.workspace],
      ['Access', isOwners ? 'full, from this machine only' : describeAccess(remote)],
      ['URL', details.link],
      ['Token', details.token],
      ...(isOwners && remote.token
        ? [['Remote', `${describeAccess(remote)}. \`benchtop remote\` prints its token`]]
        : []),
      ...others.map((url) => ['Also at', url]),
    ]),
  );
  if (!isOwners && (remote.lan || remote.publicUrl)) showQrCode(details.link);
}
