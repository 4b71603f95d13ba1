import { needsApproval, type ResearchRecord } from '../../../shared/domain/research.ts';
import type { ComputeStanding } from '../../../shared/domain/study.ts';
import { isApprovedAmong } from '../records/rules.ts';
import { cardOf } from './cards.ts';
import type { Holdings } from './holdings.ts';
import type { RunsByCommand } from './runs-by-command.ts';

/** Another machine tells of a start in whole seconds, and by its own clock. Version 0.1.0 could date one just before its approval. */
const REMOTE_SLACK_MS = 5000;

export interface Compute extends ComputeStanding {
  /** Runs and results that began with no valid approval. A person ratifies one by naming it in a later approval. */
  unapproved: { id: string; time: string; isRatified: boolean }[];
}

function planOf(record: ResearchRecord): string | undefined {
  if (record.kind === 'approval') return record.plan;
  return record.kind === 'computePlan' ? record.id : undefined;
}

export function computeOf(holdings: Holdings, byCommand: RunsByCommand): Compute[] {
  const events = Map.groupBy(holdings.revisions, planOf);
  const results = Map.groupBy(holdings.all('computeResult'), ({ plan }) => plan);
  const claimed = new Set(holdings.all('computeResult').map(({ run }) => run));
  const now = [new Date().toISOString(), holdings.revisions.at(-1)?.time ?? ''].sort().at(-1) ?? '';
  return holdings.all('computePlan').map((plan) => {
    const own = results.get(plan.id) ?? [];
    const history = [...(events.get(plan.id) ?? []), ...holdings.all('fork')].sort((a, b) =>
      a.time.localeCompare(b.time),
    );
    const isNeeded = holdings.historyOf(plan).some(needsApproval);
    const isApprovedAt = (time: string): boolean =>
      !isNeeded || (time >= plan.createdAt && isApprovedAmong(history, plan.id, time));
    // The same command on this machine is no use of a remote one.
    const unclaimed = plan.backend === 'local' ? byCommand.since(plan.createdAt, [plan.command]) : [];
    const uses = [
      ...own
        .flatMap((result) => holdings.historyOf(result))
        .map(({ id, run, createdAt }) => ({
          id: run ?? id,
          time: holdings.run(run)?.startedAt ?? createdAt,
        })),
      ...unclaimed
        .filter((id) => !claimed.has(id))
        .map((id) => ({ id, time: holdings.run(id)?.startedAt ?? now })),
    ];
    const isRatified = (id: string): boolean =>
      history.some(
        (each) => each.kind === 'approval' && each.by.kind === 'person' && each.scope.includes(id),
      );
    const slack = plan.backend === 'local' ? 0 : REMOTE_SLACK_MS;
    const beganApproved = (time: string): boolean =>
      isApprovedAt(time) || isApprovedAt(new Date(Date.parse(time) + slack).toISOString());
    const approval = isApprovedAt(now) ? 'granted' : 'waiting';
    return {
      plan: cardOf(holdings, plan),
      approval: isNeeded ? approval : 'not-needed',
      results: own.map(({ status }) => status),
      unapproved: [...new Map(uses.map((use) => [use.id, use])).values()]
        .filter(({ time }) => !beganApproved(time))
        .map((use) => ({ ...use, isRatified: isRatified(use.id) })),
    };
  });
}
