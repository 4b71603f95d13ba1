import type { McpServer, NewSessionRequest } from '@agentclientprotocol/sdk';
import type { GatewayAddress } from '../shared/api/transport.ts';
import type { Skill } from '../shared/domain/agent.ts';
import type { ProviderSetup } from '../shared/domain/model.ts';
import type { SideChannel } from './descriptor.ts';

export type Variables = Record<string, string | undefined>;

/** What any start of an agent's program needs. */
export interface ProgramContext {
  /** A folder for this account alone, in the state folder. */
  home: string;
  environment: Variables;
  /** A free port on loopback. */
  port: number;
  /** Where another program can find one of the package's files, given absolutely or from the package's root. */
  resourcePath: (file: string) => string;
}

export interface LaunchContext extends ProgramContext {
  root: string;
  /** Whether the project's own plugins and MCP servers may load. */
  trusted: boolean;
  /** The default account is the user's own set-up of the agent. Any other lives in `home`. */
  isDefaultAccount: boolean;
  /** The arguments that start one of its distribution's commands. */
  program: (command: string) => string[];
  /** Writes an executable that runs `argv` and then its own arguments, and lasts as long as the process. */
  writeCommand: (name: string, argv: string[]) => string;
  /** The connected providers, by id. */
  providers: Record<string, ProviderSetup>;
  /** All of them are the user's own endpoints, of which no catalogue knows. */
  hasOnlyEndpoints: boolean;
  equipment: Equipment;
  hooks: Hooks;
  /** Given to an agent that confines itself, for unattended turns. */
  bounds?: Bounds & { variables: Variables };
}

/** What every agent is given. */
export interface Equipment {
  instructionFiles: string[];
  /** Each is one skill. */
  skillFolders: string[];
  skills: Skill[];
  /** The part of the instructions that the user sets: the Specialist's, and the memory. */
  guidance: string;
  /** The instructions and a list of the skills, for an agent that takes them as text. */
  briefing: string;
  mcpServers: Extract<McpServer, { type: 'http' }>[];
  /** Where the Specialist has only these, the agent should leave out its own. */
  limits: { skills: boolean; connectors: boolean };
}

/** The means by which an agent tells the host about its commands and edits. */
export interface Hooks extends GatewayAddress {
  /** A stand-in for bash that applies the observers. Undefined where there is no POSIX shell. */
  shell: string | undefined;
  /** `RELAY shell SHELL SOURCE` runs and records a command, and `RELAY event` passes on a hook's JSON. */
  relay: string;
  /** A temporary folder that sandboxed commands can write to. It has a folder for each announced call. */
  drop: string;
}

/** What unattended commands may do. They write only to the project and the drop folder. */
export interface Bounds {
  hidden: string[];
  readOnly: string[];
  /** Variables that commands must not inherit. */
  withheld: string[];
  network: boolean;
}

/** Instructions that lead a message, for an agent that does not take them in a better way. */
export interface Preface {
  first?: string;
  /** When the user has changed the memory, the Specialist or the skills. */
  afterChange: string;
  /** For any other message, since compaction may have dropped the first. */
  otherwise?: string;
}

export function prefaceOf({ briefing, guidance }: Equipment): Preface {
  return { first: briefing, afterChange: briefing, otherwise: guidance };
}

export interface Launch {
  argv: string[];
  environment: Variables;
  /** For every request that opens a session. */
  session: Partial<Pick<NewSessionRequest, 'mcpServers' | 'systemPrompt' | '_meta'>>;
  preface?: Preface;
  /** Runs after `initialize`. */
  prepare?: (request: (method: string, params: object) => Promise<unknown>) => Promise<void>;
  sideChannel?: SideChannel;
}

/** Has every `bash -c` that the agent starts read one of our scripts first, and then the user's own. */
export function withBashHook({ environment, hooks, resourcePath }: LaunchContext, script: string): Variables {
  if (!hooks.shell) return {};
  return {
    BASH_ENV: resourcePath(script),
    BENCHTOP_BASH_ENV: environment.BASH_ENV,
    // At the top level, a bash whose input is a socket takes itself for a remote shell, and reads .bashrc instead.
    SHLVL: '2',
  };
}

export function appendedPrompt(text: string): NewSessionRequest['systemPrompt'] {
  return { mode: 'append', content: [{ type: 'text', text }] };
}

/** An added account must not fall back on a key that belongs to the default one. */
export function without(environment: Variables, names: RegExp): Variables {
  return Object.fromEntries(Object.entries(environment).filter(([name]) => !names.test(name)));
}

/** Commands inherit the agent's environment, tokens and all. They should get the user's. Null removes a variable. */
export function valuesToRestore(user: Variables, agent: Variables): Record<string, string | null> {
  const changed = Object.keys({ ...user, ...agent }).filter((name) => user[name] !== agent[name]);
  return Object.fromEntries(changed.map((name) => [name, user[name] ?? null]));
}
