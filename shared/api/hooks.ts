import { z } from 'zod';
import { method } from './method.ts';

/** The ids are the agent's own. For a subagent, the session is that of the agent that started it. */
const Call = z.object({ agentSessionId: z.string().max(200), callId: z.string().max(200) });

const Edit = Call.extend({ paths: z.array(z.string()).max(10_000) });

/** An agent's hooks call these and wait for the answer, so nothing depends on what the model says it did. */
export const hooks = {
  commandStarting: method('report', 'POST /hooks/command-starting', 'Begin recording an approved command')
    .input(Call.extend({ command: z.string(), cwd: z.string() }))
    .output(
      z.object({ environment: z.record(z.string(), z.string().nullable()).describe('Null removes one') }),
    ),

  commandEnded: method('report', 'POST /hooks/command-ended', 'Finish recording a command').input(
    Call.extend({ exitCode: z.int().nullable(), output: z.string() }),
  ),

  editStarting: method(
    'report',
    'POST /hooks/edit-starting',
    'Keep the versions that an edit will replace',
  ).input(Edit),

  editEnded: method('report', 'POST /hooks/edit-ended', 'Record the versions that an edit made').input(Edit),
};
