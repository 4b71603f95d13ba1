import type { Maker } from '../../../shared/domain/research.ts';
import { Problem } from '../../../shared/problems/problem.ts';
import type { ProjectRecords } from '../../provenance/store/project-records.ts';
import type { Caller, ToolContext } from '../tool.ts';

/** Whatever calls a tool is an agent, in a turn or outside one, and so can approve nothing. */
export async function asAgent<Result>(
  { findCaller, provenance, root }: ToolContext,
  work: (records: ProjectRecords, by: Maker, caller: Caller) => Promise<Result>,
): Promise<Result> {
  const caller = await findCaller();
  if (caller.turn?.request.planning) throw new Problem('planChangesNothing');
  return await provenance
    .inFolder(root, (records) => work(records, { kind: 'agent', ...caller.actor }, caller))
    .finally(() => provenance.announce(root));
}
