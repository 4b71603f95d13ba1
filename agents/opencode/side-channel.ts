import { z } from 'zod';
import type { Decision, ToolKind } from '../../shared/domain/session-event.ts';
import type { ModelFailure, PermissionRequest, SideChannel, SideListener } from '../descriptor.ts';
import { type OpenCodeServer, RequestRefused } from './server.ts';
import { outsideFolders } from './tool-calls.ts';

const Permission = z.object({
  id: z.string(),
  sessionID: z.string(),
  permission: z.string(),
  patterns: z.array(z.string()),
  metadata: z.object({ command: z.string(), filepath: z.string(), diff: z.string() }).partial().loose(),
  tool: z.object({ callID: z.string() }).optional(),
});
type Permission = z.infer<typeof Permission>;

const Retry = z.object({
  type: z.literal('retry'),
  attempt: z.number(),
  message: z.string(),
  next: z.number(),
});
const Part = z.object({
  sessionID: z.string(),
  messageID: z.string(),
  type: z.string(),
  reason: z.string().optional(),
});

const ServerEvent = z.discriminatedUnion('type', [
  z.object({ type: z.literal('permission.asked'), properties: Permission }),
  z.object({
    type: z.literal('session.status'),
    properties: z.object({ sessionID: z.string(), status: Retry }),
  }),
  z.object({ type: z.literal('message.part.updated'), properties: z.object({ part: Part }) }),
]);
type ServerEvent = z.infer<typeof ServerEvent>;

const Failure = z.object({ data: z.object({ message: z.string(), statusCode: z.number().optional() }) });
const Messages = z.array(z.object({ info: z.object({ error: Failure.optional().catch(undefined) }) }));

const NOT_FOUND = 404;
const REPLIES: Record<Decision, string> = { once: 'once', always: 'always', deny: 'reject' };
const KINDS: Record<string, ToolKind> = { bash: 'execute', edit: 'edit', read: 'read', webfetch: 'fetch' };

/**
 * Over ACP, OpenCode is silent about three things that would hang a turn: a subagent's permission requests,
 * its retries of a failing model, and a reply that ends without a reason, which it asks for again for ever.
 */
export function createSideChannel(server: OpenCodeServer): SideChannel {
  return {
    async open(listener, onBroken, signal) {
      const events = server.events(signal);
      // The first event only confirms the subscription.
      await events.next();
      relay(events, new Relay(server, listener), onBroken).catch(onBroken);
    },

    // It stops subagents first. The turn may end meanwhile, and the rest of the cancel would then stop the next.
    async cancel(agentSessionId) {
      await server.post(`/session/${agentSessionId}/abort`, {});
    },

    async lastFailure(agentSessionId): Promise<ModelFailure | undefined> {
      const messages = await server.get(`/session/${agentSessionId}/message?limit=1`, Messages);
      const failure = messages.at(-1)?.info.error?.data;
      return failure && { message: failure.message, status: failure.statusCode };
    },
  };
}

async function relay(
  events: AsyncIterable<unknown>,
  target: Relay,
  onBroken: (error: unknown) => void,
): Promise<void> {
  for await (const raw of events) {
    const event = ServerEvent.safeParse(raw).data;
    // Not awaited, because a permission waits for a person.
    if (event) target.handle(event).catch(onBroken);
  }
  throw new Error('its event stream ended');
}

class Relay {
  readonly #server: OpenCodeServer;
  readonly #listener: SideListener;
  /** For each session, the last message that called a tool. */
  readonly #toolMessages = new Map<string, string>();

  constructor(server: OpenCodeServer, listener: SideListener) {
    this.#server = server;
    this.#listener = listener;
  }

  async handle({ type, properties }: ServerEvent): Promise<void> {
    if (type === 'permission.asked') return this.#askForSubagent(properties);
    if (type === 'message.part.updated') return this.#checkPart(properties.part);
    const { message, attempt, next } = properties.status;
    const delayMs = Math.max(0, next - Date.now());
    this.#listener.onTrouble(await this.#rootOf(properties.sessionID), {
      type: 'retrying',
      message,
      attempt,
      delayMs,
    });
  }

  async #askForSubagent(permission: Permission): Promise<void> {
    const root = await this.#rootOf(permission.sessionID);
    if (root === permission.sessionID) return;
    const decision = await this.#listener.onPermission(root, describePermission(permission));
    try {
      await this.#server.post(`/permission/${permission.id}/reply`, { reply: REPLIES[decision ?? 'deny'] });
    } catch (error) {
      // One answer can settle other requests too, and a stopped turn withdraws its own. Listing those that still
      // wait is no way to tell: OpenCode cannot encode the list while it holds a request to fetch.
      if (!(error instanceof RequestRefused && error.status === NOT_FOUND)) throw error;
    }
  }

  async #checkPart({ sessionID, messageID, type, reason }: z.infer<typeof Part>): Promise<void> {
    if (type === 'tool') this.#toolMessages.set(sessionID, messageID);
    if (type === 'step-finish' && reason === 'unknown' && this.#toolMessages.get(sessionID) !== messageID) {
      this.#listener.onTrouble(await this.#rootOf(sessionID), { type: 'cut_short' });
    }
  }

  async #rootOf(sessionId: string): Promise<string> {
    const { parentID } = await this.#server.get(
      `/session/${sessionId}`,
      z.object({ parentID: z.string().optional() }),
    );
    return parentID ? this.#rootOf(parentID) : sessionId;
  }
}

function describePermission({ id, permission, patterns, metadata, tool }: Permission): PermissionRequest {
  const { command, filepath, diff } = metadata;
  const kind = KINDS[permission];
  const subject = patterns.join(', ');
  return {
    callId: tool?.callID ?? id,
    kind: kind ?? 'other',
    title: command ?? filepath ?? (kind ? subject : `${permission}: ${subject}`),
    command,
    edits: filepath && diff ? [{ path: filepath, unifiedDiff: diff }] : [],
    outside: outsideFolders(metadata),
    decisions: ['once', 'always', 'deny'],
    fromSubagent: true,
  };
}
