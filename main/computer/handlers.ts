import { api } from '../gateway/api.ts';

export const computerHandlers = api.computer.router({
  list: api.computer.list.handler(({ context }) => context.computer.list()),

  stop: api.computer.stop.handler(async ({ context: { computer, turns } }) => {
    const owners = computer.stop();
    // An outside client has no turn.
    await Promise.allSettled(owners.map(async (owner) => await turns.stop(owner)));
    return { stopped: owners.length };
  }),

  check: api.computer.check.handler(({ context }) => context.computer.check()),
});
