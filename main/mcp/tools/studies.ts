import { z } from 'zod';
import { Id } from '../../../shared/domain/common.ts';
import {
  FORM_KINDS,
  type FormKind,
  formOf,
  isList,
  LISTED_KINDS,
} from '../../../shared/domain/study-forms.ts';
import { type Audit, ForkTerms, type StudyStatus, StudyTerms } from '../../../shared/domain/study.ts';
import { Problem } from '../../../shared/problems/problem.ts';
import { shortened } from '../../research/wording.ts';
import { bounded, defineTool, type Tool } from '../tool.ts';
import { asAgent } from './research-calls.ts';

const MAX_FIELD_LENGTH = 300;
const MAX_RECORDS = 20;

const study = (): Promise<typeof import('../../research/studies/study.ts')> =>
  import('../../research/studies/study.ts');
const listing = (): Promise<typeof import('../../research/studies/listing.ts')> =>
  import('../../research/studies/listing.ts');

/** Such as `text!, status! (observed|derived), sources[]`. It is given on request, and costs no other chat anything. */
function fieldsOf(kind: FormKind): string {
  return formOf(kind)
    .map(([name, field]) => {
      const hint =
        field.shape === 'pairs' ? 'an object of strings' : (field.choices?.join('|') ?? field.hint);
      const marks = `${isList(field) && field.shape !== 'pairs' ? '[]' : ''}${field.required ? '!' : ''}`;
      const about = field.names ? `id of ${field.names.join('|')}` : hint;
      return `${name}${marks}${about ? ` (${about})` : ''}`;
    })
    .join(', ');
}

function briefStatus({ title, question, profile, stages, coverage, next }: StudyStatus): object {
  const states = stages.map(({ name, state, required }) => [name, required ? `${state} (required)` : state]);
  return {
    title,
    question: shortened(question, 2000),
    profile,
    stages: Object.fromEntries(states),
    coverage,
    next,
  };
}

function briefAudit({ counts, findings }: Audit): object {
  return {
    counts,
    findings: bounded(
      findings.map(
        ({ severity, subject, evidence, remedy }) =>
          `${severity} ${subject}: ${shortened(evidence, 600)} ${remedy}`,
      ),
    ),
  };
}

const studyStatus = defineTool({
  name: 'study_status',
  description: "The project's study: its stages, next actions, count of records and audit findings.",
  input: z.object({}),
  readOnly: true,
  async run({ provenance, root }) {
    const { status, audit, counts, loop } = await provenance.inFolder(root, (await study()).dashboardOf);
    return {
      study: status ? briefStatus(status) : 'None has been started.',
      records: counts,
      audit: audit.counts,
      loop: loop?.state,
    };
  },
});

const studySet = defineTool({
  name: 'study_set',
  description:
    'Start a study (title and question), or change it. Its prose files are in study/, for you to edit.',
  input: StudyTerms.partial(),
  readOnly: false,
  run: (context, terms) =>
    asAgent(context, async (records, by) => briefStatus(await (await study()).setStudy(records, terms, by))),
});

const studyRecord = defineTool({
  name: 'study_record',
  description:
    "Add a study's record, or with id correct one. study_read lists a kind's fields. Record an experimentPlan before " +
    'any command reads its data. Only the user can approve a computePlan, in the Study pane.',
  input: z.object({
    kind: z.enum(FORM_KINDS.filter((kind) => kind !== 'approval')),
    id: Id.optional(),
    fields: z.record(z.string(), z.unknown()),
  }),
  readOnly: false,
  run: (context, entry) =>
    asAgent(context, async (records, by) => {
      const { enterRecord } = await import('../../research/studies/entering.ts');
      const { id, hash, time } = await enterRecord(records, entry, by);
      return { id, hash, time };
    }),
});

const studyRead = defineTool({
  name: 'study_read',
  description:
    "A kind's fields (! is required) and its newest records, or those that hold some words or an id.",
  input: z.object({ kind: z.enum(LISTED_KINDS), find: z.string().trim().max(200).default('') }),
  readOnly: true,
  async run({ provenance, root }, { kind, find }) {
    const { listRecords } = await listing();
    const words = find.toLowerCase().split(/\s+/);
    const cards = (await provenance.inFolder(root, (records) => listRecords(records, kind)))
      .map(({ card }) => card)
      .filter(({ id, fields }) => {
        const text = [id, ...Object.values(fields)].join('\n').toLowerCase();
        return words.every((word) => text.includes(word));
      });
    const form = FORM_KINDS.find((each) => each === kind);
    const length = cards.length === 1 ? 10 * MAX_FIELD_LENGTH : MAX_FIELD_LENGTH;
    return {
      fields: form && fieldsOf(form),
      records: cards
        .slice(-MAX_RECORDS)
        .reverse()
        .map(({ id, fields }) => ({
          id,
          ...Object.fromEntries(
            Object.entries(fields).map(([name, text]) => [name, shortened(text, length)]),
          ),
        })),
      leftOut: Math.max(0, cards.length - MAX_RECORDS),
    };
  },
});

const studyAudit = defineTool({
  name: 'study_audit',
  description: 'Audit the study. Each finding has evidence and a remedy. Also writes study/RESUME.md.',
  input: z.object({}),
  readOnly: false,
  run: (context) =>
    asAgent(context, async (records) => {
      const { auditStudy, writeResume } = await study();
      const audit = await auditStudy(records);
      await writeResume(records);
      return { ok: audit.ok, ...briefAudit(audit) };
    }),
});

const studyHandoff = defineTool({
  name: 'study_handoff',
  description:
    "Write the study's packet and PORTAL.html. It is a draft while a required stage or a finding blocks it.",
  input: z.object({}),
  readOnly: false,
  run: (context) =>
    asAgent(context, async (records) => {
      const { packet, draft, gaps, ...audit } = await (await study()).handOff(records);
      return { packet, draft, gaps, ...briefAudit(audit) };
    }),
});

const studyFork = defineTool({
  name: 'study_fork',
  description: "Start another project from the study's records, without its files. The user is asked first.",
  input: ForkTerms,
  readOnly: false,
  run: (context, terms) =>
    asAgent(context, async (records, by, caller) => {
      const action = `Copy the study's records to a new project, “${terms.name}”`;
      if (!(await caller.allows(action))) throw new Problem('toolDenied');
      const { forkIntoWorkspace } = await import('../../research/studies/fork.ts');
      const { name, path } = await forkIntoWorkspace(context, records, terms, by);
      return { name, path };
    }),
});

export const STUDY_TOOLS: Tool[] = [
  studyStatus,
  studySet,
  studyRecord,
  studyRead,
  studyAudit,
  studyHandoff,
  studyFork,
];
