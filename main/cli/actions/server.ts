import { startHost } from '../../host/host.ts';
import { resolveLocations } from '../../platform/locations.ts';
import { STOP_SIGNALS } from '../../platform/processes.ts';
import type { CommonFlags } from '../flags.ts';
import { printResult, table } from '../output.ts';

export interface ServerFlags extends CommonFlags {
  port?: number;
  onDemand?: boolean;
}

/** Serves until a signal arrives. `onReady` gets a link that signs in once. */
export async function serve(flags: ServerFlags, onReady?: (link: string) => Promise<void>): Promise<void> {
  await using host = await startHost({ ...flags, ...resolveLocations(flags), environment: process.env });
  const stopped = new Promise((resolve) => STOP_SIGNALS.forEach((signal) => process.once(signal, resolve)));
  const link = `${host.address.url}/#code=${host.services.tokens.issueCode()}`;
  printResult(
    flags,
    { ...host.address, link, workspace: host.services.workspace, pid: process.pid },
    (result) =>
      table([
        ['Workspace', result.workspace],
        ['URL', result.link],
        ['Token', result.token],
      ]),
  );
  await onReady?.(link);
  await stopped;
}
