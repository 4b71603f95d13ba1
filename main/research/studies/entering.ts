import { isDeepStrictEqual } from 'node:util';
import {
  type Maker,
  needsApproval,
  RESEARCH_FIELDS,
  type ResearchDraft,
  type ResearchRecord,
} from '../../../shared/domain/research.ts';
import { type FormKind, formOf } from '../../../shared/domain/study-forms.ts';
import { Problem } from '../../../shared/problems/problem.ts';
import { Shelf } from '../../literature/library/shelf.ts';
import { Snapshots } from '../../literature/snapshots.ts';
import { Graph } from '../../provenance/graph.ts';
import { recordedPath } from '../../provenance/recorded-path.ts';
import type { ProjectRecords } from '../../provenance/store/project-records.ts';
import { knownFile } from '../../provenance/trace.ts';
import { recordVersions } from '../../provenance/versions.ts';
import { nameOfKind } from '../records/links.ts';
import { IS_BOOKKEEPING } from '../records/order.ts';
import { ResearchRecords } from '../records/research-records.ts';
import { addSource } from '../records/sources.ts';
import { shortened } from '../wording.ts';

type Fields = Record<string, unknown>;

export interface Entry {
  kind: FormKind;
  /** Of the record to correct. */
  id?: string;
  /** Null empties one. */
  fields: Fields;
}

interface Draft {
  records: ProjectRecords;
  by: Maker;
  given: Fields;
  /** With what a correction leaves as it was. */
  all: Fields;
}

/** For each kind, what Benchtop finds out for itself, or checks against what it has seen. */
const COMPLETIONS: Partial<Record<FormKind, (draft: Draft) => Fields | Promise<Fields>>> = {
  search({ records: { root, stateDir }, given: { snapshot } }) {
    const id = RESEARCH_FIELDS.search.shape.snapshot.safeParse(snapshot).data;
    if (id) new Snapshots(root, stateDir).read(id);
    return {};
  },
  sourceDataset: identifyDataset,
  derivedDataset: identifyDataset,
  experimentPlan({ records: { root }, given: { inputs } }) {
    const typed = RESEARCH_FIELDS.experimentPlan.shape.inputs.safeParse(inputs).data;
    return inputs && typed ? { inputs: typed.map((input) => pathInProject(root, input)) } : {};
  },
  async experimentResult(draft) {
    const found = await findRun(draft);
    const { run: id, status } = { ...draft.all, ...found };
    const run = typeof id === 'string' ? draft.records.index.run(id) : undefined;
    if (status !== 'passed' || !run || run.status === 'ok') return found;
    const ending = run.exitCode ?? 'no exit code';
    throw new Problem('resultContradictsRun', { command: shortened(run.command), ending });
  },
  computePlan({ all, given, by }) {
    const byDefault = { ...(all as ResearchRecord<'computePlan'>), requiresApproval: undefined };
    if (by.kind === 'person' || all.requiresApproval !== false || !needsApproval(byDefault)) return {};
    if (given.requiresApproval === false) throw new Problem('approvalNotWaived');
    // A person waived it for the plan as it was.
    return { requiresApproval: true };
  },
  approval({ all: { approvedBy, revision }, given: { expires }, by }) {
    if (!revision && typeof expires === 'string' && Date.parse(expires) <= Date.now()) {
      throw new Problem('approvalAlreadyOver', { time: expires });
    }
    return { approvedBy: approvedBy ?? (by.kind === 'person' ? by.name : 'an agent') };
  },
  computeResult: findRun,
  async artifact({ records, all: { path: typed, withdrawn } }) {
    if (typeof typed !== 'string') return {};
    const path = knownFile(records, typed);
    if (!withdrawn && !records.files.stat(path)) throw new Problem('fileMissing', { path });
    await recordVersions(records, records.files.stat(path) ? [path] : [], 'outside');
    const sql =
      'SELECT sha256, size AS bytes FROM sightings WHERE path = ? AND sha256 NOT NULL ORDER BY time DESC, n DESC';
    return { path, ...records.index.get<Fields>(sql, path) };
  },
};

function pathInProject(root: string, typed: string): string {
  const path = recordedPath(root, typed);
  if (path === undefined) throw new Problem('outsideProject', { path: typed });
  return path || '.';
}

/** A file of the project is hashed, and that version kept, unless it has another identity. */
async function identifyDataset({ records, all: { location, identity }, given }: Draft): Promise<Fields> {
  const path = typeof location === 'string' ? recordedPath(records.root, location) : undefined;
  const content = path === undefined ? undefined : await records.files.identify(path);
  if (!path || !content) return {};
  await recordVersions(records, [path], 'outside');
  const isOurs = !given.identity && (typeof identity !== 'string' || identity.startsWith('sha256:'));
  return { location: path, ...(isOurs && { identity: `sha256:${content.sha256}` }) };
}

/** A run is named by its id, by a file that it wrote, or as `last`. */
async function findRun({ records, given: { run }, by }: Draft): Promise<Fields> {
  if (typeof run !== 'string' || records.index.run(run)) return {};
  if (run === 'last') {
    const session = by.kind === 'agent' ? by.session : undefined;
    const sql = `SELECT id FROM runs WHERE session = coalesce(?, session) AND NOT ${IS_BOOKKEEPING} ORDER BY started DESC`;
    return { run: records.index.get<{ id: string }>(sql, session)?.id ?? run };
  }
  const path = recordedPath(records.root, run);
  const maker = path && (await new Graph(records).standingOf(path)).step?.run.id;
  if (maker) return { run: maker };
  throw new Problem('recordPointsAtNothing', { kind: 'result', field: 'run', id: run, expected: 'run' });
}

function refuseUnknownFields({ kind, fields }: Entry): void {
  const known = formOf(kind).map(([name]) => name);
  const field = Object.keys(fields).find((name) => !known.includes(name));
  if (field === undefined) return;
  throw new Problem('recordFieldUnknown', { kind: nameOfKind(kind), field, fields: known.join(', ') });
}

/** Adds or corrects a record that a person or an agent has written. */
export async function enterRecord(records: ProjectRecords, entry: Entry, by: Maker): Promise<ResearchRecord> {
  refuseUnknownFields(entry);
  const { kind, fields: given } = entry;
  const research = new ResearchRecords(records);
  const named = entry.id === undefined ? undefined : research.get(kind, entry.id);
  const found = await COMPLETIONS[kind]?.({ records, by, given, all: { ...named, ...given } });
  const fields = { ...given, ...found };
  // A file is one artifact, however often it is recorded.
  const earlier =
    named ??
    (kind === 'artifact'
      ? research.current({ kinds: [kind] }).find(({ path }) => path === fields.path)
      : undefined);
  if (earlier) {
    const changes = named ? fields : { withdrawn: null, ...fields };
    if (differs(earlier, changes)) return research.correct(kind, earlier.id, changes, by);
    if (named) throw new Problem('recordUnchanged', { id: earlier.id });
    return earlier;
  }
  const draft = Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== null));
  return kind === 'source'
    ? addSource(research, new Shelf(records.root), draft, by)
    : research.add(kind, draft as ResearchDraft<FormKind>, by);
}

/** An empty correction of a compute plan would end its approvals for nothing. */
function differs(earlier: Fields, changes: Fields): boolean {
  return Object.entries(changes).some(
    ([name, value]) => !isDeepStrictEqual(earlier[name], value ?? undefined),
  );
}
