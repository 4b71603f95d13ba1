import { userInfo } from 'node:os';
import type { Maker } from '../../../shared/domain/research.ts';
import type { RecordCard } from '../../../shared/domain/study.ts';
import { Problem } from '../../../shared/problems/problem.ts';
import { accountOf } from '../../access/caller.ts';
import { api, type CallContext } from '../../gateway/api.ts';
import type { ProjectRecords } from '../../provenance/store/project-records.ts';
import { ResearchRecords } from '../records/research-records.ts';
import type { Entry } from './entering.ts';

const study = (): Promise<typeof import('./study.ts')> => import('./study.ts');

/** An agent's token opens none of these methods, so whoever calls is a person. */
async function change<Result>(
  { provenance, projects, caller }: CallContext,
  projectId: string,
  work: (records: ProjectRecords, by: Maker) => Promise<Result>,
): Promise<Result> {
  const name = accountOf(caller)?.name ?? (caller.role === 'owner' ? userInfo().username : 'remote access');
  const result = await provenance.inProject(projectId, (records) => work(records, { kind: 'person', name }));
  provenance.announce(projects.rootOf(projectId));
  return result;
}

async function enter(records: ProjectRecords, entry: Entry, by: Maker): Promise<RecordCard> {
  const [{ enterRecord }, { Holdings }, { cardOf }] = await Promise.all([
    import('./entering.ts'),
    import('./holdings.ts'),
    import('./cards.ts'),
  ]);
  const record = await enterRecord(records, entry, by);
  return cardOf(new Holdings(records), record);
}

const methods = api.study;

export const studyRecordHandlers = methods.router({
  get: methods.get.handler(async ({ context: { provenance, projects, watcher }, input: { projectId } }) => {
    watcher.watch(projectId, projects.rootOf(projectId));
    return provenance.inProject(projectId, (await study()).dashboardOf);
  }),

  set: methods.set.handler(({ context, input: { projectId, ...terms } }) =>
    change(context, projectId, async (records, by) => (await study()).setStudy(records, terms, by)),
  ),

  records: methods.records.handler(async ({ context, input: { projectId, kind } }) => {
    const { listRecords } = await import('./listing.ts');
    const listed = await context.provenance.inProject(projectId, (records) => listRecords(records, kind));
    return listed.map(({ card }) => card).reverse();
  }),

  enter: methods.enter.handler(({ context, input: { projectId, ...entry } }) =>
    change(context, projectId, (records, by) => enter(records, entry, by)),
  ),

  approve: methods.approve.handler(({ context, input: { projectId, revision, ...fields } }) =>
    change(context, projectId, (records, by) => {
      const plan = new ResearchRecords(records).get('computePlan', fields.plan);
      if (plan.revision !== revision) throw new Problem('approvalOutdated', { plan: plan.id });
      return enter(records, { kind: 'approval', fields }, by);
    }),
  ),

  audit: methods.audit.handler(({ context, input }) =>
    change(context, input.projectId, async (records) => (await study()).auditStudy(records)),
  ),

  portal: methods.portal.handler(({ context, input }) =>
    change(context, input.projectId, async (records) => (await study()).writePortal(records)),
  ),

  resume: methods.resume.handler(({ context, input }) =>
    change(context, input.projectId, async (records) => (await study()).writeResume(records)),
  ),

  fork: methods.fork.handler(({ context, input }) =>
    change(context, input.projectId, async (records, by) =>
      (await import('./fork.ts')).forkIntoWorkspace(context, records, input, by),
    ),
  ),

  handOff: methods.handOff.handler(({ context, input }) =>
    change(context, input.projectId, async (records) => (await study()).handOff(records)),
  ),

  stopLoop: methods.stopLoop.handler(({ context, input }) =>
    change(context, input.projectId, async (records, by) => {
      const { LoopEngine } = await import('../loops/engine.ts');
      return new LoopEngine(records, by).decide({ decision: 'stop', reason: 'A person stopped it.' });
    }),
  ),
});
