import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { SessionUpdate, ToolCallUpdate } from '@agentclientprotocol/sdk';
import type { AgentDescriptor, PermissionRequest } from '../../agents/descriptor.ts';
import { newId } from '../../shared/domain/common.ts';
import type { ApprovalRequest, ToolCall, TurnEvent } from '../../shared/domain/session-event.ts';
import { describeEdit, displayPath } from './file-changes.ts';
import { updateToolCall } from './tool-call.ts';

/** Turns one turn's ACP traffic into our own events, which are the same for every agent. */
export class Translator {
  readonly #agent: AgentDescriptor;
  readonly #root: string;
  readonly #calls = new Map<string, ToolCall>();
  readonly #planCalls = new Set<string>();
  /** Calls whose diff came with a request for approval. That one is exact, and later ones are often not. */
  readonly #approvedDiffs = new Set<string>();

  constructor(agent: AgentDescriptor, root: string) {
    this.#agent = agent;
    this.#root = root;
  }

  call(id: string): ToolCall | undefined {
    return this.#calls.get(id);
  }

  /** Undefined for an update that changes nothing we show. */
  translate(update: SessionUpdate): TurnEvent | undefined {
    switch (update.sessionUpdate) {
      case 'agent_message_chunk':
      case 'agent_thought_chunk': {
        const channel = update.sessionUpdate === 'agent_message_chunk' ? 'answer' : 'reasoning';
        return update.content.type === 'text'
          ? { type: 'text', channel, delta: update.content.text }
          : undefined;
      }
      case 'tool_call':
      case 'tool_call_update':
        return this.#translateCall(update);
      case 'plan':
        return {
          type: 'plan',
          entries: update.entries.map(({ content, status }) => ({ text: content, status })),
        };
      case 'usage_update': {
        // A failed request reports an empty context, and a model with no known price reports a cost of nothing.
        const cost = update.cost?.amount
          ? { amount: update.cost.amount, currency: update.cost.currency }
          : null;
        const usage = { contextUsed: update.used, contextSize: update.size, cost };
        return update.used > 0 ? { type: 'usage', usage } : undefined;
      }
      default:
        return undefined;
    }
  }

  /** The request as a person sees it, and the event that puts its diff on the tool call too. */
  translatePermission({ edits, ...permission }: PermissionRequest): [ApprovalRequest, TurnEvent | undefined] {
    const { callId } = permission;
    const known = this.#calls.get(callId);
    const changes = edits.length > 0 ? edits.map((edit) => describeEdit(this.#root, edit)) : undefined;
    // A request to read may be titled with nothing but the tool's name.
    const filesRead = permission.kind === 'read' ? known?.paths?.join(', ') : undefined;
    const title = permission.command ?? filesRead ?? this.#subjectOf(permission.title);
    const request = { ...permission, id: newId('ask'), title, changes };
    if (!known || !changes) return [request, undefined];
    this.#approvedDiffs.add(callId);
    return [request, this.#remember({ ...known, changes })];
  }

  /** A file's path is shortened. Anything else, such as an address, is approved exactly as it was asked for. */
  #subjectOf(title: string): string {
    return (path.isAbsolute(title) && displayPath(this.#root, title)) || title;
  }

  #translateCall(update: ToolCallUpdate): TurnEvent | undefined {
    const id = update.toolCallId;
    const extras = this.#agent.interpretToolCall(update);
    if (extras.plan) this.#planCalls.add(id);
    if (this.#planCalls.has(id)) {
      return Array.isArray(extras.plan) ? { type: 'plan', entries: extras.plan } : undefined;
    }

    const known = this.#calls.get(id) ?? { id, kind: 'other', title: '', status: 'pending' };
    const call = updateToolCall(known, update, extras, this.#root);
    return this.#remember(this.#approvedDiffs.has(id) ? { ...call, changes: known.changes } : call);
  }

  #remember(call: ToolCall): TurnEvent | undefined {
    const before: Record<string, unknown> = this.#calls.get(call.id) ?? {};
    this.#calls.set(call.id, call);
    const changed = Object.entries(call).filter(([field, value]) => !isDeepStrictEqual(value, before[field]));
    return changed.length > 0
      ? { type: 'tool', call: { ...Object.fromEntries(changed), id: call.id } }
      : undefined;
  }
}
