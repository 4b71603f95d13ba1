import { Problem } from '../../shared/problems/problem.ts';
import { api } from '../gateway/api.ts';

export const sessionHandlers = api.sessions.router({
  list: api.sessions.list.handler(({ context, input }) => context.sessions.list(input)),

  create: api.sessions.create.handler(({ context, input }) => context.sessions.create(input)),

  get: api.sessions.get.handler(({ context, input }) => context.sessions.get(input.sessionId)),

  configure: api.sessions.configure.handler(({ context, input }) =>
    context.sessions.configure(input.sessionId, input),
  ),

  warm: api.sessions.warm.handler(({ context, input }) => context.turns.warm(input.sessionId)),

  send: api.sessions.send.handler(async ({ context, input }) => ({
    turnId: await context.turns.send(input),
  })),

  stop: api.sessions.stop.handler(({ context, input }) => context.turns.stop(input.sessionId)),

  history: api.sessions.history.handler(({ context, input }) => [
    ...context.turns.transcript(input.sessionId).events,
  ]),

  events: api.sessions.events.handler(({ context, input, signal }) =>
    context.turns.transcript(input.sessionId).follow(input.after, signal),
  ),

  turn: api.sessions.turn.handler(({ context, input }) => {
    const start = context.turns.transcript(input.sessionId).startOf(input.turnId);
    if (!start) throw new Problem('turnUnknown');
    return { sessionTitle: context.sessions.get(input.sessionId).title, text: start.text };
  }),
});

export const approvalHandlers = api.approvals.router({
  list: api.approvals.list.handler(({ context, input }) => context.approvals.list(input.sessionId)),

  answer: api.approvals.answer.handler(({ context, input }) =>
    context.approvals.answer(input.approvalId, input.decision),
  ),
});
