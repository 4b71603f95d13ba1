import { type Maker, RESEARCH_FIELDS, type ResearchRecord } from '../../../shared/domain/research.ts';
import { textOf } from '../../../shared/domain/study-forms.ts';
import type { RecordCard } from '../../../shared/domain/study.ts';
import { linksOf, nameOfKind } from '../records/links.ts';
import { shortened } from '../wording.ts';
import type { Holdings } from './holdings.ts';

/** A record is known by the first of these that it has. */
const HEADLINES = ['title', 'text', 'statement', 'query', 'description', 'objective', 'question', 'name'];
const LESSER_HEADLINES = ['path', 'scope', 'command', 'reason'];

/** Its own fields that have a value, as text. */
export function fieldsOf(record: ResearchRecord): Record<string, string> {
  const values: Record<string, unknown> = record;
  const names = [...Object.keys(RESEARCH_FIELDS[record.kind].shape), 'notes'];
  return Object.fromEntries(names.map((name) => [name, textOf(values[name])]).filter(([, text]) => text));
}

export function headlineOf(record: ResearchRecord): string {
  const values: Record<string, unknown> = record;
  const field = [...HEADLINES, ...LESSER_HEADLINES].find((name) => values[name]);
  return field ? textOf(values[field]) : nameOfKind(record.kind);
}

/** A result is known by its plan. */
function titleOf(holdings: Holdings, record: ResearchRecord): string {
  const isResult = record.kind === 'experimentResult' || record.kind === 'computeResult';
  const plan = isResult && holdings.find(record.plan);
  return plan ? `${headlineOf(plan)} (${record.status})` : headlineOf(record);
}

export function nameOfMaker(by: Maker): string {
  return by.kind === 'person' ? (by.name ?? 'a person') : `an agent${by.agent ? ` (${by.agent})` : ''}`;
}

export function cardOf(holdings: Holdings, record: ResearchRecord): RecordCard {
  const { id, revision, time, by } = record;
  const linked = linksOf(record).flatMap((link) => holdings.find(link.id) ?? []);
  const isRetracted = record.kind === 'source' && record.correctionStatus === 'retracted';
  const status = 'status' in record && !('plan' in record) ? record.status : null;
  return {
    id,
    revision,
    time,
    by: nameOfMaker(by),
    headline: titleOf(holdings, record),
    status: isRetracted ? 'retracted' : status,
    revisions: holdings.historyOf(record).length,
    fields: fieldsOf(record),
    named: Object.fromEntries(linked.map((other) => [other.id, shortened(titleOf(holdings, other))])),
  };
}

export interface Change {
  field: string;
  before: string;
  after: string;
}

/** Notes explain a change, and are none. */
export function changesBetween(earlier: ResearchRecord, later: ResearchRecord): Change[] {
  const [before, after] = [fieldsOf(earlier), fieldsOf(later)];
  return Object.keys({ ...before, ...after })
    .filter((field) => field !== 'notes' && before[field] !== after[field])
    .map((field) => ({ field, before: before[field] ?? '', after: after[field] ?? '' }));
}

/** The notes that came with a correction. */
export function reasonFor(earlier: ResearchRecord, later: ResearchRecord): string | null {
  return later.notes === earlier.notes ? null : (later.notes ?? null);
}

/** Each revision after the first, with the one that it followed. */
export function correctionsIn<Record>(history: Record[]): [earlier: Record, later: Record][] {
  return history.slice(1).map((later, index) => [history[index] as Record, later]);
}
