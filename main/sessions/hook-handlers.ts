import { api, type CallContext } from '../gateway/api.ts';
import type { TurnRecording } from './turn-recording.ts';

/** Undefined for a report that arrives after its turn has ended. */
function recordingFor(
  { caller, turns }: CallContext,
  call: { agentSessionId: string },
): TurnRecording | undefined {
  return caller.role === 'agent' ? turns.recordingOf(caller.projectId, call.agentSessionId) : undefined;
}

export const hookHandlers = api.hooks.router({
  commandStarting: api.hooks.commandStarting.handler(async ({ context, input }) => ({
    environment:
      (await recordingFor(context, input)?.commandStarting(input.callId, input.command, input.cwd)) ?? {},
  })),

  commandEnded: api.hooks.commandEnded.handler(({ context, input: { exitCode, output, ...call } }) =>
    recordingFor(context, call)?.commandEnded(call.callId, { exitCode, output }),
  ),

  editStarting: api.hooks.editStarting.handler(({ context, input }) =>
    recordingFor(context, input)?.editStarting(input.paths),
  ),

  editEnded: api.hooks.editEnded.handler(({ context, input }) =>
    recordingFor(context, input)?.editEnded(input.paths),
  ),
});
