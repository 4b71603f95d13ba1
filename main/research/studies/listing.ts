import type { ResearchKind, ResearchRecord } from '../../../shared/domain/research.ts';
import type { RecordCard } from '../../../shared/domain/study.ts';
import { Problem } from '../../../shared/problems/problem.ts';
import type { ProjectRecords } from '../../provenance/store/project-records.ts';
import { ResearchRecords } from '../records/research-records.ts';
import { cardOf } from './cards.ts';
import { Holdings } from './holdings.ts';

export interface Listed {
  record: ResearchRecord;
  card: RecordCard;
}

/** The oldest first. */
export function listRecords(records: ProjectRecords, kind: ResearchKind): Listed[] {
  const holdings = new Holdings(records);
  return holdings.all(kind).map((record) => ({ record, card: cardOf(holdings, record) }));
}

/** Every revision of one record. */
export function historyOf(records: ProjectRecords, id: string): ResearchRecord[] {
  const revisions = new ResearchRecords(records).revisions({ id });
  if (revisions.length === 0) throw new Problem('recordUnknown', { kind: 'record', id });
  return revisions;
}
