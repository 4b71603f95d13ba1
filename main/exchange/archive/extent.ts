import { listedPaths } from '../../provenance/folder-listing.ts';
import { type LedgerRecord, versionKey } from '../../provenance/store/records.ts';
import type { DatedRecord } from '../ledgers.ts';
import type { Planning } from '../plan.ts';
import { expandChoice, gatherEvidence, withoutQuotes } from '../selection/evidence.ts';
import type { Found } from '../selection/survey.ts';

/** How much of a project an archive is about, before anything is withheld. */
export interface Extent {
  subjects: string[];
  files: Found[];
  folders: string[];
  records: DatedRecord[];
  /** Undefined for all of them. */
  sessions: Set<string> | undefined;
}

export function wholeProject({ screen: { survey }, ledger }: Planning): Extent {
  const files = [...survey.found.values()];
  return { subjects: [], files, folders: survey.folders, records: ledger.records, sessions: undefined };
}

/** The evidence behind the chosen files. Other records would give away other work, so they stay. */
export async function excerptOf({ records, choice, ledger, screen: { survey } }: Planning): Promise<Extent> {
  const candidates = [...survey.found.keys()].filter((file) => !file.endsWith('/'));
  const chosen = expandChoice(records, choice.paths, candidates);
  const { subjects, runs, versions } = await gatherEvidence(records, chosen);

  // A run that went through a folder would look out of date if any name were missing from it.
  const listed = runs
    .flatMap(({ folders = [] }) => folders)
    .flatMap(({ path, extensions }) => [path, ...listedPaths(records.root, path, extensions, new Set())]);
  const paths = new Set([...chosen, ...versions.values().map(({ path }) => path), ...listed]);
  for (const { folder } of runs) paths.add(folder);

  const runIds = new Set(runs.map(({ id }) => id));
  const keys = new Set([...versions.keys(), ...subjects.map(versionKey)]);
  const excerpt = ledger.records.flatMap(({ time, record }): DatedRecord[] => {
    if (record.type === 'run') return runIds.has(record.run.id) ? [{ time, record }] : [];
    if (record.type === 'version') return keys.has(versionKey(record)) ? [{ time, record }] : [];
    if (record.type !== 'reproduction' || !keys.has(versionKey(record.reproduction))) return [];
    const reproduction = withoutQuotes(record.reproduction);
    return [{ time, record: { ...record, reproduction } }];
  });
  return {
    subjects: chosen,
    files: [...paths].flatMap((path) => survey.found.get(path) ?? []),
    folders: survey.folders.filter((folder) => paths.has(folder)),
    records: excerpt,
    sessions: new Set(excerpt.flatMap(({ record }) => sessionOf(record) ?? [])),
  };
}

function sessionOf(record: LedgerRecord): string | undefined {
  if (record.type === 'run') return record.run.actor?.session;
  return record.type === 'version' ? record.actor?.session : undefined;
}
