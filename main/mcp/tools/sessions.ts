import { z } from 'zod';
import { MAX_WAIT_SECONDS } from '../../../shared/api/peers.ts';
import { Id } from '../../../shared/domain/common.ts';
import { Message } from '../../../shared/domain/message.ts';
import { answerOf, type Turn } from '../../../shared/domain/transcript.ts';
import { shorten } from '../../../shared/wording.ts';
import { deleteSession } from '../../history/housekeeping.ts';
import {
  awaitTurn,
  beginWait,
  clearMessage,
  deliver,
  type Progress,
  sendMessage,
  sessionInProject,
} from '../../peers/messages.ts';
import { checkChoices, UNCHOSEN } from '../../sessions/choices.ts';
import { listSpecialists } from '../../specialists/specialist-files.ts';
import { callingTurn, defineTool } from '../tool.ts';

const LISTED = 50;
const MAX_ANSWER_LENGTH = 20_000;

const Seconds = z.number().min(0).max(MAX_WAIT_SECONDS);
const WaitSeconds = Seconds.default(1800).describe('How long to wait for the answer. 0 returns at once');

const NEXT_STEPS: Record<Exclude<Progress['state'], 'ended'>, string> = {
  working: 'It is still working, or waits for an approval. Use session_wait.',
  queued: 'The message waits behind another. Use session_wait.',
  held: 'The turn before it was stopped, failed or awaits a decision, so only the user can send the message on.',
  gone: 'The user removed the message before it was sent.',
};

function describe(turn: Turn, length: number): object {
  const files = [...new Set(turn.runs.flatMap(({ outputs }) => outputs))].slice(0, LISTED);
  return {
    outcome: turn.outcome ?? 'working',
    answer: shorten(answerOf(turn), length),
    files,
    problem: turn.problem?.message,
  };
}

function report(sessionId: string, { state, turn }: Progress): object {
  if (state !== 'ended') return { sessionId, state, note: NEXT_STEPS[state] };
  return { sessionId, ...(turn && describe(turn, MAX_ANSWER_LENGTH)) };
}

export const sessionList = defineTool({
  name: 'session_list',
  description:
    "List the project's conversations, last used first, and the Specialists that you can delegate to.",
  input: z.object({}),
  readOnly: true,
  needsTurn: true,
  async run(context) {
    const own = (await callingTurn(context)).turn.request.session.id;
    const { sessions, nextCursor } = context.sessions.list({ projectId: context.projectId, limit: LISTED });
    return {
      sessions: sessions.map(({ id, title, agent, specialist, state, updatedAt }) => ({
        id,
        title,
        agent,
        specialist: specialist ?? undefined,
        state: id === own ? 'this is you' : state,
        updatedAt,
      })),
      olderLeftOut: nextCursor !== null,
      specialists: listSpecialists(context.stateDir).flatMap(({ id, description, problem }) =>
        problem ? [] : { id, description },
      ),
    };
  },
});

export const sessionRead = defineTool({
  name: 'session_read',
  description: 'Read the last messages and answers of a conversation in this project.',
  input: z.object({ sessionId: Id, last: z.int().min(1).max(20).default(3).describe('How many turns') }),
  readOnly: true,
  needsTurn: true,
  run(context, { sessionId, last }) {
    const { title } = sessionInProject(context, context.projectId, sessionId);
    const { turns } = context.turns.transcript(sessionId);
    const length = MAX_ANSWER_LENGTH / Math.min(last, turns.length);
    return Promise.resolve({
      title,
      earlierTurns: Math.max(0, turns.length - last),
      turns: turns.slice(-last).map((turn) => ({
        from: turn.from?.name ?? 'the user',
        message: shorten(turn.text, length / 2),
        ...describe(turn, length),
      })),
    });
  },
});

export const sessionSend = defineTool({
  name: 'session_send',
  description:
    'Message another conversation in this project. It learns that you sent it, and answers once it is free.',
  input: z.object({ sessionId: Id, text: Message.shape.text, waitSeconds: WaitSeconds }),
  readOnly: false,
  needsTurn: true,
  async run(context, { sessionId, text, waitSeconds: seconds }) {
    const caller = await callingTurn(context);
    sessionInProject(context, context.projectId, sessionId);
    // Checked ahead, so that a refusal sends nothing.
    using _wait = seconds > 0 ? beginWait(context, caller, sessionId) : undefined;
    const { turnId, queued } = await sendMessage(context, caller, { sessionId, text });
    if (seconds === 0) return report(sessionId, { state: queued ? 'queued' : 'working' });
    return report(sessionId, await awaitTurn(context, caller, { sessionId, turnId, seconds }));
  },
});

export const sessionStart = defineTool({
  name: 'session_start',
  description:
    'Delegate a task to a Specialist or another agent, in a new conversation in this project, and get its answer. ' +
    'It shares your files but none of this conversation, so say all that it needs. session_list names the Specialists.',
  input: z.object({
    text: Message.shape.text,
    specialist: z.string().optional(),
    agent: z
      .string()
      .optional()
      .describe("opencode, claude, codex, gemini or pi. By default the Specialist's, or your own"),
    title: z.string().max(200).optional(),
    waitSeconds: WaitSeconds,
  }),
  readOnly: false,
  needsTurn: true,
  async run(context, { text, title, waitSeconds: seconds, ...wish }) {
    const caller = await callingTurn(context);
    const { session: own } = caller.turn.request;
    // Without a Specialist of its own it keeps the caller's, whose limits would otherwise be shed by delegating.
    const { agent, account, model, effort, specialist } = await checkChoices(
      context,
      { ...UNCHOSEN, ...own },
      wish,
    );
    const from = await clearMessage(
      context,
      caller,
      { agent, specialist, projectId: context.projectId },
      text,
    );
    const choices = { agent, account, model: model ?? undefined, effort, specialist };
    const { id: sessionId } = await context.sessions.create({
      ...choices,
      projectId: context.projectId,
      title,
    });
    const { turnId } = await deliver(context, caller, { sessionId, text, from }).catch(
      async (error: unknown) => {
        await deleteSession(context, { sessionId });
        throw error;
      },
    );
    const progress = await awaitTurn(context, caller, { sessionId, turnId, seconds });
    if (caller.signal.aborted) await context.turns.stop(sessionId);
    return report(sessionId, progress);
  },
});

export const sessionWait = defineTool({
  name: 'session_wait',
  description: 'Wait until a conversation in this project has finished, and get its last answer.',
  input: z.object({ sessionId: Id, seconds: Seconds.default(1800) }),
  readOnly: true,
  needsTurn: true,
  async run(context, input) {
    const { id } = sessionInProject(context, context.projectId, input.sessionId);
    return report(id, await awaitTurn(context, await callingTurn(context), input));
  },
});
