import { existsSync } from 'node:fs';
import {
  type FormKind,
  formOf,
  inWords,
  type ListedKind,
  valueOf,
} from '../../../shared/domain/study-forms.ts';
import { Problem } from '../../../shared/problems/problem.ts';
import { counted } from '../../../shared/wording.ts';
import type { ProjectRecords } from '../../provenance/store/project-records.ts';
import { nameOfKind } from '../../research/records/links.ts';
import { environmentsOf } from '../../research/studies/artifacts.ts';
import { fieldsOf, nameOfMaker } from '../../research/studies/cards.ts';
import { enterRecord } from '../../research/studies/entering.ts';
import { historyOf, listRecords } from '../../research/studies/listing.ts';
import { surveyProject } from '../../research/studies/survey.ts';
import { shortened } from '../../research/wording.ts';
import { flagOf } from '../commands/study.ts';
import type { ProjectFlags } from '../flags.ts';
import { whoGrants, whoTypes } from '../maker.ts';
import { printResult, table } from '../output.ts';
import { typedTime } from '../typed-time.ts';
import { inProject, shownTime, typedFile } from './project-records.ts';

type Typed = ProjectFlags & Record<string, unknown>;

/** What these hold is a file only if there is one. Otherwise it is an address, or an id. */
const MAY_BE_FILES = new Set(['location', 'run']);

function fieldsTyped(kind: FormKind, root: string, flags: Typed): Record<string, unknown> {
  const file = (typed: string): string => typedFile(root, flags, typed);
  const given = formOf(kind).flatMap(([name, field]): [string, unknown][] => {
    const typed = flags[flagOf(name)];
    if (typeof typed !== 'string') return [];
    const value = valueOf(field, typed);
    if (name === 'inputs') return [[name, (value as string[]).map(file)]];
    if (value === null) return [[name, value]];
    if (name === 'expires') return [[name, typedTime(typed, 'end')]];
    const isFile =
      name === 'path' || (kind !== 'source' && MAY_BE_FILES.has(name) && existsSync(file(typed)));
    return [[name, isFile ? file(typed) : value]];
  });
  return Object.fromEntries(given);
}

function refuseIncomplete(kind: FormKind, fields: Record<string, unknown>): void {
  const missing = formOf(kind).filter(([name, { required }]) => required && fields[name] == null);
  if (missing.length === 0 || fields.libraryKey) return;
  const flags = missing.map(([name]) => `--${inWords(name).replaceAll(' ', '-')}`);
  throw new Problem('recordInvalid', { kind: nameOfKind(kind), detail: `it needs ${flags.join(', ')}` });
}

export async function enter(kind: FormKind, id: string | undefined, flags: Typed): Promise<void> {
  const record = await inProject(flags, (records) => {
    const fields = fieldsTyped(kind, records.root, flags);
    if (id === undefined) refuseIncomplete(kind, fields);
    const grants = kind === 'approval' || fields.requiresApproval === false;
    return enterRecord(records, { kind, id, fields }, grants ? whoGrants() : whoTypes());
  });
  printResult(flags, record, () => record.id);
}

async function listingOf(
  records: ProjectRecords,
  kind: ListedKind | 'environment',
): Promise<[object[], string[][]]> {
  if (kind !== 'artifact' && kind !== 'environment' && kind !== 'experimentPlan') {
    const listed = listRecords(records, kind);
    return [
      listed.map(({ record }) => record),
      listed.map(({ card }) => [card.id, card.status ?? '', shortened(card.headline)]),
    ];
  }
  const { holdings, artifacts, experiments } = await surveyProject(records);
  if (kind === 'artifact') {
    return [
      artifacts,
      artifacts.map(({ path, state, type, command }) => [path, state, type, shortened(command ?? '')]),
    ];
  }
  if (kind === 'environment') {
    const environments = environmentsOf(holdings, artifacts);
    return [environments, environments.map(({ runs, summary }) => [counted(runs.length, 'run'), summary])];
  }
  return [
    experiments.map((experiment) => ({ ...holdings.find(experiment.id), ...experiment })),
    experiments.map(({ id, registration, deviations, objective }) => [
      id,
      registration,
      counted(deviations.length, 'deviation'),
      shortened(objective),
    ]),
  ];
}

export async function list(kind: ListedKind | 'environment', flags: ProjectFlags): Promise<void> {
  const [values, rows] = await inProject(flags, (records) => listingOf(records, kind));
  printResult(flags, values, () => table(rows));
}

export async function show(id: string, flags: ProjectFlags): Promise<void> {
  printResult(flags, await inProject(flags, (records) => historyOf(records, id)), (revisions) =>
    revisions
      .map((record) =>
        table([
          [nameOfKind(record.kind), `${shownTime(record.time)}, by ${nameOfMaker(record.by)}`],
          ...Object.entries(fieldsOf(record)).map(([name, text]) => [
            inWords(name),
            text.replaceAll('\n', '; '),
          ]),
          ['hash', record.hash],
        ]),
      )
      .join('\n\n'),
  );
}
