import { Problem } from '../../shared/problems/problem.ts';
import { accountOf } from '../access/caller.ts';
import { api, type CallContext } from '../gateway/api.ts';
import { readMachines } from './machine-store.ts';
import type { Consent } from './paperwork.ts';

const machines = (): Promise<typeof import('./machines.ts')> => import('./machines.ts');
const jobs = (): Promise<typeof import('./jobs.ts')> => import('./jobs.ts');

/** No agent's token reaches these methods, so whoever calls is a person. */
async function consentOfCaller({ caller }: CallContext, restricted: string[]): Promise<Consent> {
  const by =
    caller.role === 'remote' ? (accountOf(caller)?.name ?? 'The holder of the remote token') : undefined;
  return (await jobs()).consentOf('Given by submitting it', restricted, by);
}

export const machineHandlers = api.machines.router({
  list: api.machines.list.handler(({ context }) =>
    readMachines(context.stateDir).map((machine) => context.compute.standingOf(machine)),
  ),
  suggest: api.machines.suggest.handler(async ({ input }) =>
    (await machines()).suggestHosts(input.sshConfig),
  ),
  add: api.machines.add.handler(async ({ context, input }) => (await machines()).addMachine(context, input)),
  probe: api.machines.probe.handler(async ({ context, input }) =>
    (await machines()).probeMachine(context, input),
  ),
  clean: api.machines.clean.handler(async ({ context, input }) =>
    (await machines()).cleanMachine(context, input),
  ),
  remove: api.machines.remove.handler(async ({ context, input }) =>
    (await machines()).removeMachine(context, input),
  ),
  prompts: api.machines.prompts.handler(({ context }) => context.compute.prompts.list()),
  answer: api.machines.answer.handler(({ context, input }) =>
    context.compute.prompts.answer(input.id, input.secret),
  ),
});

export const jobHandlers = api.jobs.router({
  list: api.jobs.list.handler(({ context: { compute, projects }, input: { projectId } }) => {
    projects.pathOf(projectId);
    return compute.summariesIn(projectId);
  }),

  get: api.jobs.get.handler(({ context: { compute }, input }) =>
    compute.viewOf(compute.jobs.get(input.projectId, input.jobId)),
  ),

  plan: api.jobs.plan.handler(
    async ({ context, input }) => (await (await jobs()).draft(context, input)).plan,
  ),

  submit: api.jobs.submit.handler(async ({ context, input }) => {
    const { projectId, jobId, approved, restricted, mayAsk } = input;
    const { compute } = context;
    const repeated = compute.jobs.find(projectId, jobId ?? '');
    if (repeated) return compute.viewOf(repeated);
    const { draft, submit } = await jobs();
    const drafted = await draft(context, input);
    if (drafted.plan.digest !== approved) throw new Problem('jobPlanChanged');
    const consent = await consentOfCaller(context, restricted);
    return compute.viewOf(
      await submit(context, drafted, { projectId, jobId, consent, mayAsk, origin: 'record', actor: null }),
    );
  }),

  repeat: api.jobs.repeat.handler(async ({ context, input: { mayAsk, ...repetition }, signal }) =>
    (await import('./repeating.ts')).repeatOnMachine(context, repetition, { mayAsk, actor: null, signal }),
  ),

  log: api.jobs.log.handler(async ({ context, input, signal }) =>
    (await jobs()).readLog(context, input, signal),
  ),

  cancel: api.jobs.cancel.handler(async ({ context, input }) => (await jobs()).cancel(context, input)),

  retry: api.jobs.retry.handler(async ({ context, input }) =>
    (await jobs()).retry(context, input, {
      mayAsk: input.mayAsk,
      consent: await consentOfCaller(context, input.restricted),
    }),
  ),
});
