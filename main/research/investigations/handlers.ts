import { api } from '../../gateway/api.ts';
import { Dossier } from './dossier.ts';
import { listInvestigations } from './summaries.ts';

const actions = (): Promise<typeof import('./actions.ts')> => import('./actions.ts');
const views = (): Promise<typeof import('./view.ts')> => import('./view.ts');

const methods = api.investigations;

export const investigationHandlers = methods.router({
  list: methods.list.handler(({ context, input }) => listInvestigations(context, input.projectId)),
  get: methods.get.handler(async ({ context, input }) => (await views()).viewOf(new Dossier(context, input))),
  work: methods.work.handler(async ({ context, input }) =>
    (await views()).workOf(new Dossier(context, input), input.number),
  ),
  start: methods.start.handler(async ({ context, input }) => (await actions()).start(context, input)),
  steer: methods.steer.handler(async ({ context, input }) => (await actions()).steer(context, input)),
  proceed: methods.proceed.handler(async ({ context, input }) => (await actions()).proceed(context, input)),
  finish: methods.finish.handler(async ({ context, input }) => (await actions()).finish(context, input)),
  cancel: methods.cancel.handler(async ({ context, input }) => (await actions()).cancel(context, input)),
  retry: methods.retry.handler(async ({ context, input }) => (await actions()).retry(context, input)),
  followUp: methods.followUp.handler(async ({ context, input }) =>
    (await actions()).followUp(context, input),
  ),
});
