import { dispatchIn } from '../compute/dispatch.ts';
import { api } from '../gateway/api.ts';

export const replayHandlers = api.replays.router({
  plan: api.replays.plan.handler(
    async ({ context, input: { projectId, ...wish } }) =>
      (await context.replays.propose(projectId, wish)).plan,
  ),

  start: api.replays.start.handler(async ({ context, input }) => {
    const { replays } = context;
    const { projectId, kind, paths, freshEnvironment, ...options } = input;
    const job =
      replays.find(projectId, options.id) ??
      (await replays.start(projectId, await replays.propose(projectId, { kind, paths, freshEnvironment }), {
        ...options,
        actor: null,
        dispatch: dispatchIn(context, projectId, null),
      }));
    return job.replay;
  }),

  list: api.replays.list.handler(({ context, input }) => context.replays.list(input.projectId)),

  cancel: api.replays.cancel.handler(({ context, input }) =>
    context.replays.cancel(input.projectId, input.id),
  ),
});
