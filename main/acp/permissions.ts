import type {
  PermissionOptionKind,
  RequestPermissionRequest,
  RequestPermissionResponse,
} from '@agentclientprotocol/sdk';
import type { AgentDescriptor, PermissionRequest } from '../../agents/descriptor.ts';
import { Decision } from '../../shared/domain/session-event.ts';
import { commandOf, editsOf, kindOf } from './tool-call.ts';

const OPTION_KINDS: Record<Decision, PermissionOptionKind> = {
  once: 'allow_once',
  always: 'allow_always',
  deny: 'reject_once',
};

export function describePermission(
  agent: AgentDescriptor,
  { toolCall, options }: RequestPermissionRequest,
): PermissionRequest {
  return {
    callId: toolCall.toolCallId,
    kind: kindOf(toolCall) ?? 'other',
    title: toolCall.title ?? '',
    command: commandOf(toolCall),
    edits: editsOf(toolCall) ?? [],
    outside: agent.interpretToolCall(toolCall).outside,
    // Denying is always possible: an agent that offers no such option is told that the request was cancelled.
    decisions: Decision.options.filter(
      (decision) => decision === 'deny' || options.some(({ kind }) => kind === OPTION_KINDS[decision]),
    ),
    fromSubagent: false,
  };
}

export function answerPermission(
  { options }: RequestPermissionRequest,
  decision: Decision | undefined,
): RequestPermissionResponse {
  const option = options.find(({ kind }) => decision && kind === OPTION_KINDS[decision]);
  return { outcome: option ? { outcome: 'selected', optionId: option.optionId } : { outcome: 'cancelled' } };
}
