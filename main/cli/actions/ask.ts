import { Problem } from '../../../shared/problems/problem.ts';
import { STOP_SIGNALS } from '../../platform/processes.ts';
import { agentOrMode } from '../agent-flag.ts';
import { connectToHost } from '../host-connection.ts';
import { existingOrNewProject } from '../locate-project.ts';
import { deadlineOf, type TurnFlags } from '../turn-flags.ts';
import { followTurn, reportTurn } from '../turn-follower.ts';

export async function ask(text: string, flags: TurnFlags): Promise<void> {
  const { model, effort, unattended, quiet, timeout } = flags;
  const { agent, mode } = agentOrMode(flags.agent);
  if (text.trim() === '') throw new Problem('invalidInput', { detail: 'the question is empty' });
  const path = existingOrNewProject(flags);
  using connection = await connectToHost(flags);
  const { api } = connection;
  // Checked first, so that no empty session is left behind.
  if (!model && !(await api.settings.get()).defaultModel) throw new Problem('modelNotChosen');

  const project = await api.projects.open({ path });
  const { id: sessionId } = await api.sessions.create({ projectId: project.id, agent, model, effort });
  const { turnId } = await api.sessions.send({ sessionId, text, mode, unattended });

  // The host would go on without us, which is not what Ctrl+C or a timeout means here.
  const stop = (): void => void Promise.allSettled([api.sessions.stop({ sessionId })]);
  const deadline = deadlineOf(flags);
  deadline?.addEventListener('abort', stop);
  for (const signal of STOP_SIGNALS) process.once(signal, stop);

  const turn = await followTurn(api, { sessionId, turnId, quiet });
  if (!turn) throw new Problem('turnUnknown');
  const timedOut = turn.outcome === 'stopped' && timeout !== undefined && deadline?.aborted;
  reportTurn(
    flags,
    sessionId,
    turn,
    timedOut ? new Problem('turnTimedOut', { seconds: timeout }).report : undefined,
  );
}
