import { addAbortListener } from 'node:events';
import type { Api } from '../../shared/api/contract.ts';
import { Choices } from '../../shared/domain/message.ts';
import { answerOf, applyEvents, EMPTY_TRANSCRIPT } from '../../shared/domain/transcript.ts';
import { Problem, reportOf } from '../../shared/problems/problem.ts';
import { STOP_SIGNALS } from '../platform/processes.ts';
import type { Attempt, Entrant, Evaluation } from '../research/evaluation/evaluation.ts';
import { promptOf } from '../research/evaluation/task.ts';
import { connectToHost } from './host-connection.ts';
import { warn } from './output.ts';
import { sendMessage } from './sending.ts';
import type { TurnFlags } from './turn-flags.ts';
import { followTurn, problemOf } from './turn-follower.ts';

const TASK_SECONDS = 300;
/** These count against the model. Any other failure is the provider's or the machine's, and the task is put again. */
const OWN_FAULTS = new Set([
  'turnTimedOut',
  'turnDeclined',
  'agentRepeating',
  'modelOutputLimit',
  'modelSilent',
]);

/** Each task gets a new session, in a folder away from the project, where other runs' answers lie. */
export async function putOpenTasks(evaluation: Evaluation, flags: TurnFlags): Promise<void> {
  let entrant = entrantOf(evaluation, flags);
  const tasks = evaluation.openTasks();
  if (tasks.length === 0) return;
  using connection = await connectToHost(flags);
  const { api } = connection;
  const stopping = new AbortController();
  for (const signal of STOP_SIGNALS) process.once(signal, () => stopping.abort());

  let projectId: string | undefined;
  for (const task of tasks) {
    if (!flags.quiet) warn(`asking ${task.id}`);
    const session = await api.sessions.create({ ...entrant, projectId, title: `Evaluation: ${task.id}` });
    projectId = session.projectId;
    try {
      const { answer, model, attempt } = await put(api, session.id, promptOf(task), flags, stopping.signal);
      // The default model may be another by the time that the run is resumed.
      entrant = { ...entrant, agent: session.agent, model: entrant.model ?? model ?? undefined };
      evaluation.keep(task, entrant, answer, attempt);
      if (attempt.problem) warn(`${task.id}: ${attempt.problem.message}`);
    } catch (error) {
      throw new Problem('evaluationInterrupted', { detail: reportOf(error).message, task: task.id });
    } finally {
      await Promise.allSettled([api.history.archive({ sessionId: session.id, archived: true })]);
    }
  }
}

function entrantOf(
  evaluation: Evaluation,
  { agent, specialist, account, model, effort }: TurnFlags,
): Entrant {
  const wished = { agent, specialist, account, model, effort };
  const { entrant } = evaluation.read();
  if (!entrant) return wished;
  const flag = Choices.keyof().options.find(
    (name) => wished[name] !== undefined && wished[name] !== entrant[name],
  );
  if (flag) {
    throw new Problem('entrantFixed', { name: evaluation.name, flag, value: entrant[flag] ?? 'none' });
  }
  return entrant;
}

async function put(
  api: Api,
  sessionId: string,
  text: string,
  flags: TurnFlags,
  interrupted: AbortSignal,
): Promise<{ answer: string; model: string | null; attempt: Attempt }> {
  const { timeout = TASK_SECONDS } = flags;
  // The agent's start is no part of the model's time.
  await api.sessions.connect({ sessionId });
  if (interrupted.aborted) throw new Problem('turnStopped');
  const { turnId } = await sendMessage(api, { sessionId, text, unattended: true }, flags);
  const overdue = AbortSignal.timeout(Math.ceil(timeout * 1000));
  using _stopping = addAbortListener(
    AbortSignal.any([interrupted, overdue]),
    () => void Promise.allSettled([api.sessions.stop({ sessionId })]),
  );
  const turn = await followTurn(api, { sessionId, turnId, quiet: true });
  if (!turn?.endedAt) throw new Problem('turnUnknown');
  const isLate = turn.outcome === 'stopped' && overdue.aborted;
  const problem = isLate ? new Problem('turnTimedOut', { seconds: timeout }).report : problemOf(turn);
  if (problem && !OWN_FAULTS.has(problem.code)) throw Problem.from(problem);

  const cost = applyEvents(EMPTY_TRANSCRIPT, await api.sessions.history({ sessionId })).usage?.cost;
  const attempt = {
    session: sessionId,
    seconds: (Date.parse(turn.endedAt) - Date.parse(turn.startedAt)) / 1000,
    cost: cost?.currency.toUpperCase() === 'USD' ? cost.amount : null,
    toolCalls: turn.items.filter(({ type }) => type === 'tool').length,
    problem,
  };
  return { answer: answerOf(turn), model: turn.model, attempt };
}
