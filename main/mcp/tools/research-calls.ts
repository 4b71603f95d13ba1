import type { Maker } from '../../../shared/domain/research.ts';
import type { ProjectRecords } from '../../provenance/store/project-records.ts';
import { refuseWhilePlanning } from '../../turns/tool-caller.ts';
import type { Caller, ToolContext } from '../tool.ts';

/** Whatever calls a tool is an agent, in a turn or outside one, and so can approve nothing. */
export async function asAgent<Result>(
  { findCaller, provenance, root }: ToolContext,
  work: (records: ProjectRecords, by: Maker, caller: Caller) => Promise<Result>,
): Promise<Result> {
  const caller = await findCaller();
  refuseWhilePlanning(caller.turn);
  return await provenance
    .inFolder(root, (records) => work(records, { kind: 'agent', ...caller.actor }, caller))
    .finally(() => provenance.announce(root));
}
