import type { Agent } from '../../shared/domain/agent.ts';
import type { ApprovalRule } from '../../shared/domain/approval-rule.ts';
import type { Connector } from '../../shared/domain/connector.ts';
import type { Machine } from '../../shared/domain/machine.ts';
import { type Provider, providerOf } from '../../shared/domain/model.ts';
import type { Project } from '../../shared/domain/project.ts';
import type { Settings } from '../../shared/domain/settings.ts';
import type { SourceSetup } from '../../shared/domain/source.ts';

const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;

export interface Configuration {
  providers: Provider[];
  agents: Agent[];
  connectors: Connector[];
  sources: SourceSetup;
  machines: Machine[];
  rules: ApprovalRule[];
  settings: Settings;
  project: Project | undefined;
}

/** One way by which something can leave. `kind` names its words under `privacy.kinds`. */
export interface Outflow {
  kind:
    | 'model'
    | 'freeModel'
    | 'localModel'
    | 'agent'
    | 'service'
    | 'localService'
    | 'program'
    | 'literature'
    | 'data'
    | 'contact'
    | 'proxy'
    | 'machine'
    | 'modal'
    | 'commands'
    | 'browser'
    | 'computer'
    | 'unasked'
    | 'ruled'
    | 'trusted';
  /** To whom. */
  name: string;
  /** Its address or command, or what the rules allow. */
  detail?: string;
  isDefault?: boolean;
}

/** Without any name, password or query that the address holds. */
function placeOf(address: string | undefined): { detail: string | undefined; isLocal: boolean } {
  const url = URL.parse(address ?? '');
  return { detail: url?.host ?? address, isLocal: LOOPBACK.test(url?.hostname ?? '') };
}

function toProvider(
  { id, name, baseUrl, connection, offersFreeModels }: Provider,
  { defaultModel }: Settings,
): Outflow {
  const { detail, isLocal } = placeOf(baseUrl);
  const hosted = offersFreeModels && connection === 'keyless' ? 'freeModel' : 'model';
  return {
    kind: isLocal ? 'localModel' : hosted,
    name,
    detail,
    isDefault: providerOf(defaultModel ?? '') === id,
  };
}

function toConnector({ name, transport, target }: Connector): Outflow {
  if (transport === 'stdio') return { kind: 'program', name, detail: target };
  const { detail, isLocal } = placeOf(target);
  return { kind: isLocal ? 'localService' : 'service', name, detail };
}

function toSources({ sources, contact, proxy }: SourceSetup): Outflow[] {
  const outflows = (['literature', 'data'] as const).flatMap((kind): Outflow[] => {
    const asked = sources.filter((source) => source.on && source.kind === kind);
    const places = asked.map(({ name, host, mirror }) => (mirror ? `${host} (${name})` : name));
    return asked.length > 0 ? [{ kind, name: '', detail: places.join(', ') }] : [];
  });
  if (contact) outflows.push({ kind: 'contact', name: contact });
  if (proxy) outflows.push({ kind: 'proxy', name: '', detail: placeOf(proxy).detail });
  return outflows;
}

function byCommands({ settings, rules }: Configuration): Outflow[] {
  if (settings.approval === 'full') return [{ kind: 'unasked', name: '' }];
  const subjects = rules
    .filter(({ kind }) => ['site', 'browse', 'program', 'command'].includes(kind))
    .map(({ subject }) => subject);
  const ruled: Outflow = { kind: 'ruled', name: '', detail: [...new Set(subjects)].join(', ') };
  return [{ kind: 'commands', name: '' }, ...(subjects.length > 0 ? [ruled] : [])];
}

function byHands({ settings }: Configuration): Outflow[] {
  const kinds = [settings.browserMode !== 'off' && 'browser', settings.computerUse && 'computer'] as const;
  return kinds.flatMap((kind) => (kind ? { kind, name: '' } : []));
}

function byFolder({ project }: Configuration): Outflow[] {
  const files = project?.trust === 'trusted' ? project.agentConfiguration : [];
  return files.length > 0 ? [{ kind: 'trusted', name: '', detail: files.join(', ') }] : [];
}

export function outflowsOf(
  configuration: Configuration,
): Record<'models' | 'connectors' | 'sources' | 'machines' | 'commands', Outflow[]> {
  const { providers, agents, connectors, settings } = configuration;
  // These talk to whichever provider their own set-up names.
  const ownSetUps = agents.filter(
    ({ installed, origin, accounts }) => installed && (origin !== 'bundled' || accounts.length > 1),
  );
  return {
    models: [
      ...providers.filter(({ connection }) => connection).map((provider) => toProvider(provider, settings)),
      ...ownSetUps.map(({ name }): Outflow => ({ kind: 'agent', name })),
    ],
    connectors: connectors.filter(({ on }) => on).map(toConnector),
    sources: toSources(configuration.sources),
    machines: configuration.machines.map(({ name, host, backend }) => ({
      kind: backend === 'modal' ? 'modal' : 'machine',
      name,
      detail: host,
    })),
    commands: [...byCommands(configuration), ...byHands(configuration), ...byFolder(configuration)],
  };
}
