import type { ToolCallUpdate } from '@agentclientprotocol/sdk';
import type { GatewayAddress } from '../shared/api/transport.ts';
import type { ProviderSetup } from '../shared/domain/model.ts';
import type { Decision, PlanEntry, ToolKind } from '../shared/domain/session-event.ts';

export type Variables = Record<string, string | undefined>;

/** All that sets one ACP agent apart. Nothing outside its folder branches on its name. */
export interface AgentDescriptor {
  id: string;
  name: string;
  /** The first is the default. */
  modes: readonly [string, ...string[]];
  /** The files in a project from which the agent would run code, relative to it. */
  findConfiguration(root: string): string[];
  prepareLaunch(context: LaunchContext): Launch;
  /** Reads what the agent reports outside ACP's standard fields. */
  interpretToolCall(update: ToolCallUpdate): ToolCallExtras;
}

/** What any start of an agent's program needs. */
export interface ProgramContext {
  /** The agent's own folder, apart from the user's own set-up of the same agent. */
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
  /** The connected providers, by id. */
  providers: Record<string, ProviderSetup>;
  /** Where the agent's hooks report commands and edits. */
  hooks: GatewayAddress;
  /** The shell through which commands are observed. */
  shell: string | undefined;
  instructionsFile: string;
  skillsFolder: string;
}

export interface Launch {
  command: string;
  args: string[];
  environment: Variables;
  sideChannel?: SideChannel;
}

/** For what an agent does not say over ACP. */
export interface SideChannel {
  /** Resolves once it is listening. `onBroken` means that requests could now go unheard. */
  open(listener: SideListener, onBroken: (error: unknown) => void, signal: AbortSignal): Promise<void>;
  /** In place of ACP's cancel, which does not say when it is done. */
  cancel(agentSessionId: string): Promise<void>;
  /** Why the session's last request to the model failed, if that is known. */
  lastFailure(agentSessionId: string): Promise<ModelFailure | undefined>;
}

/** For a subagent, the session is that of the agent that started it. */
export interface SideListener {
  onPermission(agentSessionId: string, request: PermissionRequest): Promise<Decision | undefined>;
  onTrouble(agentSessionId: string, trouble: ModelTrouble): void;
}

export interface PermissionRequest {
  callId: string;
  kind: ToolKind;
  title: string;
  command?: string;
  edits: Edit[];
  /** The folders outside the project that it asks to use. */
  outside?: string[];
  decisions: Decision[];
  fromSubagent: boolean;
}

export type Edit = { path: string } & ({ oldText: string; newText: string } | { unifiedDiff: string });

export interface ModelFailure {
  message: string;
  status?: number;
}

export type ModelTrouble =
  | { type: 'retrying'; message: string; attempt: number; delayMs: number }
  | { type: 'cut_short' };

export interface ToolCallExtras {
  /** Null for a command that was killed. */
  exitCode?: number | null;
  edits?: Edit[];
  /** In a request for permission: the folders outside the project that the call would use. */
  outside?: string[];
  /** The call only updates the plan, and is shown as that. */
  plan?: PlanEntry[] | 'pending';
}
