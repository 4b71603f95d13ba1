import { needsApproval, type ResearchRecord } from '../../../shared/domain/research.ts';
import { Problem } from '../../../shared/problems/problem.ts';
import { type Link, linksOf, nameOfKind } from './links.ts';
import type { ResearchRecords } from './research-records.ts';

/** Throws the reason why a record may not be entered. */
export function checkRules(research: ResearchRecords, record: ResearchRecord): void {
  const [dangling] = danglingLinks(research, record);
  if (dangling) {
    const { field, id, targets } = dangling;
    const expected = targets.map(nameOfKind).join(' or ');
    throw new Problem('recordPointsAtNothing', { kind: nameOfKind(record.kind), field, id, expected });
  }
  if (record.kind === 'claim' && lacksEvidence(record)) {
    throw new Problem('claimWithoutEvidence', { status: record.status });
  }
  if (record.kind === 'finding' && record.runs.length + record.quotes.length === 0) {
    throw new Problem('findingWithoutEvidence');
  }
  if (record.kind === 'derivedDataset' && record.supersedes && isOwnAncestor(research, record)) {
    throw new Problem('datasetOwnAncestor', { id: record.id });
  }
  if (record.kind === 'approval' && record.by.kind !== 'person') {
    throw new Problem('approvalNeedsPerson', { plan: record.plan });
  }
  if (record.kind === 'computeResult' && !isApproved(research, record.plan, record.createdAt)) {
    throw new Problem('computeNotApproved', { plan: record.plan });
  }
}

/** A record that was whole when it was entered can lose what it names, as when a ledger file is not synced. */
export function danglingLinks(research: Pick<ResearchRecords, 'kindOf'>, record: ResearchRecord): Link[] {
  return linksOf(record).filter(({ id, targets }) => {
    const kind = research.kindOf(id);
    return kind === undefined || !targets.includes(kind);
  });
}

function lacksEvidence({ status, sources, experiments }: ResearchRecord<'claim'>): boolean {
  return status !== 'hypothesis' && status !== 'unsupported' && sources.length + experiments.length === 0;
}

/**
 * Whether a compute plan could go ahead at some time. A change to the plan ends its approvals, and cannot lift the need
 * for one. A fork ends them too.
 */
function isApproved(research: ResearchRecords, planId: string, time: string): boolean {
  return isApprovedAmong(research.revisions({ kinds: ['computePlan', 'approval', 'fork'] }), planId, time);
}

/** The same, from revisions in the ledger's order. */
export function isApprovedAmong(revisions: ResearchRecord[], planId: string, time: string): boolean {
  const events = revisions.filter((record) => record.time <= time);
  const isPlan = (record: ResearchRecord): record is ResearchRecord<'computePlan'> => record.id === planId;
  if (!events.filter(isPlan).some(needsApproval)) return true;
  const lastEnding = events.findLastIndex((record) => isPlan(record) || record.kind === 'fork');
  const since = events.slice(lastEnding + 1).filter((record) => record.kind === 'approval');
  return new Map(since.map((approval) => [approval.id, approval]))
    .values()
    .some(
      ({ plan, by, expires }) =>
        plan === planId && by.kind === 'person' && !(expires && Date.parse(expires) <= Date.parse(time)),
    );
}

function isOwnAncestor(
  research: ResearchRecords,
  { id, parents }: ResearchRecord<'derivedDataset'>,
): boolean {
  const ancestors = new Set(parents);
  for (const ancestor of ancestors) {
    for (const parent of research.find('derivedDataset', ancestor)?.parents ?? []) ancestors.add(parent);
  }
  return ancestors.has(id);
}
