import { answerOf } from '../../../shared/domain/transcript.ts';
import { Problem, type ProblemReport } from '../../../shared/problems/problem.ts';
import { STOP_SIGNALS } from '../../platform/processes.ts';
import type { ProjectFlags } from '../flags.ts';
import { connectToHost } from '../host-connection.ts';
import { requiredProject } from '../host-projects.ts';
import { followTurn, problemOf } from '../turn-follower.ts';

export interface Opinion {
  session: string;
  text: string;
  error: ProblemReport | null;
}

export async function askOpinion(
  path: string,
  flags: ProjectFlags & { agent?: string; model?: string },
): Promise<Opinion> {
  using connection = await connectToHost(flags);
  const { api } = connection;
  const projectId = await requiredProject(api, flags, 'existing');
  const { sessionId, turnId } = await api.reviews.askOpinion({
    projectId,
    path,
    agent: flags.agent,
    model: flags.model,
  });
  for (const signal of STOP_SIGNALS) {
    process.once(signal, () => void Promise.allSettled([api.sessions.stop({ sessionId })]));
  }
  const turn = await followTurn(api, { sessionId, turnId });
  if (!turn) throw new Problem('turnUnknown');
  return { session: sessionId, text: answerOf(turn), error: problemOf(turn) };
}
