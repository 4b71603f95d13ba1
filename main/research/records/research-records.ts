import type { z } from 'zod';
import { newId } from '../../../shared/domain/common.ts';
import {
  type Maker,
  recordSchema,
  Remarks,
  RESEARCH_FIELDS,
  RESEARCH_KINDS,
  type ResearchDraft,
  type ResearchKind,
  type ResearchRecord,
} from '../../../shared/domain/research.ts';
import { Problem } from '../../../shared/problems/problem.ts';
import { describeIssues } from '../../../shared/validation.ts';
import type { ProjectRecords } from '../../provenance/store/project-records.ts';
import { nameOfKind, type Target } from './links.ts';
import { checkRules } from './rules.ts';

const PREFIXES: Record<ResearchKind, string> = {
  study: 'std',
  source: 'src',
  search: 'sea',
  paperCard: 'crd',
  claim: 'clm',
  sourceDataset: 'dat',
  derivedDataset: 'dat',
  experimentPlan: 'exp',
  experimentResult: 'res',
  computePlan: 'cmp',
  approval: 'apr',
  computeResult: 'res',
  artifact: 'art',
  fork: 'frk',
  hypothesis: 'hyp',
  finding: 'fnd',
  test: 'tst',
  loop: 'lop',
  loopPlan: 'stp',
  loopTrace: 'stp',
  loopEvaluation: 'stp',
  loopDecision: 'stp',
};

const SCHEMAS = new Map<string, z.ZodType>(RESEARCH_KINDS.map((kind) => [kind, recordSchema(kind)]));

interface Row {
  id: string;
  kind: string;
  time: string;
  hash: string;
  record: string;
}

export interface Selection<Kind extends ResearchKind> {
  kinds?: Kind[];
  investigation?: string;
  id?: string;
}

/**
 * The sources, claims, hypotheses and the rest of one project. They are lines of the run ledger, so they share its
 * order, its chain and its exports. Nothing is changed: a correction is a new revision under the same id.
 */
export class ResearchRecords {
  readonly project: ProjectRecords;

  constructor(project: ProjectRecords) {
    this.project = project;
  }

  /** Every revision, in the ledger's order. Those that this release cannot read are passed over. */
  revisions<Kind extends ResearchKind = ResearchKind>(
    selection: Selection<Kind> = {},
  ): ResearchRecord<Kind>[] {
    const { kinds = RESEARCH_KINDS, investigation, id } = selection;
    const narrowing = Object.entries({ investigation, id }).filter(([, value]) => value !== undefined);
    const rows = this.project.index.all<Row>(
      `SELECT * FROM research WHERE kind IN (SELECT value FROM json_each(?))
       ${narrowing.map(([column]) => `AND ${column} = ?`).join(' ')} ORDER BY time, n`,
      JSON.stringify(kinds),
      ...narrowing.map(([, value]) => value),
    );
    const created = new Map<string, string>();
    return rows.flatMap(({ id: own, kind, time, hash, record }) => {
      const createdAt = created.get(own) ?? time;
      created.set(own, createdAt);
      const parsed = SCHEMAS.get(kind)?.safeParse({
        ...(JSON.parse(record) as object),
        time,
        createdAt,
        hash,
      });
      return parsed?.success ? [parsed.data as ResearchRecord<Kind>] : [];
    });
  }

  /** The last revision of each record, in the order in which they were first made. */
  current<Kind extends ResearchKind = ResearchKind>(selection: Selection<Kind> = {}): ResearchRecord<Kind>[] {
    return [...new Map(this.revisions(selection).map((record) => [record.id, record])).values()];
  }

  find<Kind extends ResearchKind>(kind: Kind, id: string): ResearchRecord<Kind> | undefined {
    return this.revisions({ kinds: [kind], id }).at(-1);
  }

  get<Kind extends ResearchKind>(kind: Kind, id: string): ResearchRecord<Kind> {
    const record = this.find(kind, id);
    if (!record) throw new Problem('recordUnknown', { kind: nameOfKind(kind), id });
    return record;
  }

  kindOf(id: string): Target | undefined {
    const sql = "SELECT kind FROM research WHERE id = ? UNION ALL SELECT 'run' FROM runs WHERE id = ?";
    return this.project.index.get<{ kind: Target }>(sql, id, id)?.kind;
  }

  add<Kind extends ResearchKind>(kind: Kind, draft: ResearchDraft<Kind>, by: Maker): ResearchRecord<Kind> {
    return this.#enter(kind, draft, by, undefined);
  }

  /** What is not among the changes stays as it was, and null empties a field. */
  correct<Kind extends ResearchKind>(
    kind: Kind,
    id: string,
    changes: Partial<ResearchDraft<Kind>>,
    by: Maker,
  ): ResearchRecord<Kind> {
    const earlier = this.get<ResearchKind>(kind, id);
    const given = Object.entries(changes)
      .filter(([, value]) => value !== undefined)
      .map(([field, value]) => [field, value ?? undefined]);
    const draft = { ...earlier, ...Object.fromEntries(given), investigation: earlier.investigation };
    return this.#enter(kind, draft, by, earlier);
  }

  #enter<Kind extends ResearchKind>(
    kind: Kind,
    draft: object,
    by: Maker,
    earlier: ResearchRecord | undefined,
  ): ResearchRecord<Kind> {
    const fields = Remarks.extend(RESEARCH_FIELDS[kind].shape).safeParse(draft);
    if (!fields.success) {
      throw new Problem('recordInvalid', {
        kind: nameOfKind(kind),
        detail: describeIssues(fields.error.issues),
      });
    }
    const id = earlier?.id ?? newId(PREFIXES[kind]);
    const record = {
      id,
      kind,
      revision: newId('rev'),
      supersedes: earlier?.revision ?? null,
      by,
      ...fields.data,
    };
    const time = new Date().toISOString();
    checkRules(this, { ...record, time, createdAt: earlier?.createdAt ?? time, hash: '' } as ResearchRecord);
    this.project.append([{ type: 'research', record, stored: [] }]);
    return this.get(kind, id);
  }
}
