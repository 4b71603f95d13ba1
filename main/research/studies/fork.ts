import { copyFileSync, existsSync, mkdirSync } from 'node:fs';
import path from 'node:path';
import { LIBRARY_FILE } from '../../../shared/domain/library.ts';
import type { Project } from '../../../shared/domain/project.ts';
import { type Maker, RESEARCH_FIELDS, type ResearchRecord } from '../../../shared/domain/research.ts';
import { type ForkTerms, PROSE_FILES, STUDY_FOLDER } from '../../../shared/domain/study.ts';
import { Problem } from '../../../shared/problems/problem.ts';
import { describeIssues } from '../../../shared/validation.ts';
import { readLedger } from '../../exchange/ledgers.ts';
import { placeInProject } from '../../files/places.ts';
import { explainWriteError } from '../../platform/file-errors.ts';
import { prepareProject, RECORDS_FOLDER } from '../../projects/project-folder.ts';
import { createProject } from '../../projects/workspace.ts';
import { ledgerFiles } from '../../provenance/store/ledger.ts';
import { ProjectRecords } from '../../provenance/store/project-records.ts';
import { ResearchRecords } from '../records/research-records.ts';
import { prosePath } from './prose.ts';
import { findStudy, writeStatus } from './study.ts';

/**
 * Starts another project from this one's records, with none of its data or results. The ledger is copied byte for
 * byte, so that every plan keeps its hash and its place before its run.
 */
export async function forkStudy(
  source: ProjectRecords,
  { destination, reason }: { destination: string; reason: string },
  by: Maker,
): Promise<ResearchRecord<'fork'>> {
  const study = findStudy(source);
  if (!study) throw new Problem('studyMissing');
  const draft = { sourceRoot: source.root, destinationRoot: destination, sourceStudy: study.id, reason };
  const { error } = RESEARCH_FIELDS.fork.safeParse(draft);
  if (error) throw new Problem('recordInvalid', { kind: 'fork', detail: describeIssues(error.issues) });
  const isTaken = [STUDY_FOLDER, LIBRARY_FILE].some((name) => existsSync(path.join(destination, name)));
  if (isTaken || ledgerFiles(destination).length > 0) {
    throw new Problem('forkDestinationTaken', { path: destination });
  }

  const root = copyRecords(source.root, destination);
  using copy = new ProjectRecords({ root, stateDir: source.stateDir });
  // To `verify`, the stored bytes that stay behind have been pruned.
  const stored = readLedger(root).records.flatMap(({ record }) => ('stored' in record ? record.stored : []));
  if (stored.length > 0) copy.append([{ type: 'prune', removed: [...new Set(stored)] }]);
  const fork = new ResearchRecords(copy).add('fork', { ...draft, destinationRoot: root }, by);
  await writeStatus(copy);
  return fork;
}

/** The same, as a new project that the workbench lists. */
export async function forkIntoWorkspace(
  host: Parameters<typeof createProject>[0],
  source: ProjectRecords,
  { name, reason }: ForkTerms,
  by: Maker,
): Promise<Project> {
  if (!findStudy(source)) throw new Problem('studyMissing');
  const project = createProject(host, name);
  await forkStudy(source, { destination: project.path, reason }, by);
  return project;
}

function copyRecords(from: string, destination: string): string {
  const names = [
    ...PROSE_FILES.map(prosePath),
    LIBRARY_FILE,
    `${RECORDS_FOLDER}/storage.json`,
    ...ledgerFiles(from).map((file) => path.relative(from, file)),
  ];
  const files = names.map((name) => ({ name, file: placeInProject(from, name) }));
  try {
    mkdirSync(destination, { recursive: true });
    const root = prepareProject(destination);
    for (const { name, file } of files.filter((each) => existsSync(each.file))) {
      mkdirSync(path.dirname(path.join(root, name)), { recursive: true });
      copyFileSync(file, path.join(root, name));
    }
    return root;
  } catch (error) {
    throw explainWriteError(error, destination);
  }
}
