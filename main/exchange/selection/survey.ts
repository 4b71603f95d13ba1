import { accessSync, constants, type Dirent, existsSync, readdirSync, realpathSync } from 'node:fs';
import path from 'node:path';
import { setImmediate } from 'node:timers/promises';
import type { WithholdingReason } from '../../../shared/domain/exchange.ts';
import { ifReachable, statIfReachable } from '../../platform/file-errors.ts';
import { pathWithin } from '../../platform/paths.ts';
import { RECORDS_FOLDER } from '../../projects/project-folder.ts';
import type { ProjectRecords } from '../../provenance/store/project-records.ts';
import { Scope } from '../../runs/scope.ts';
import { foldName, looksLikeRepository, NameClaims, nameFault } from '../names.ts';
import { isDraft } from '../output/destination.ts';
import type { FileSource } from '../output/member.ts';
import { isExportedZip } from '../output/zip.ts';
import { Restrictions } from './restrictions.ts';

/** Its records quote files and logs in full, secret ones too. */
const OTHER_TOOLS_RECORDS = '.openscience';
/** What an unpacked export has at its top. It may hold files that have been restricted since. */
const EXPORT_MARKS = [['benchtop-archive.json'], ['ro-crate-metadata.json', 'sha256sums', 'records']];
const ENTRIES_BETWEEN_PAUSES = 500;

/** A file of the project, or something that stays behind as a whole, such as a tool's folder. */
export type Found = { path: string; size: number } & (
  | { source: FileSource; reason?: undefined }
  | { reason: WithholdingReason }
);

export interface Survey {
  found: Map<string, Found>;
  /** Empty ones too, since a script may expect them. */
  folders: string[];
  restrictions: Restrictions;
}

/** Goes through a project, and judges each file by its name, size and kind. It follows no link to a folder. */
export async function surveyProject(records: ProjectRecords): Promise<Survey> {
  const surveyor = new Surveyor(records);
  const pending = [''];
  let seen = 0;
  for (const folder of pending) {
    for (const entry of surveyor.enter(folder)) {
      const projectPath = path.posix.join(folder, entry.name);
      if (projectPath === RECORDS_FOLDER) continue;
      if (entry.isDirectory()) pending.push(projectPath);
      else surveyor.addFile(projectPath, entry);
      if (++seen % ENTRIES_BETWEEN_PAUSES === 0) await setImmediate();
    }
  }
  return surveyor;
}

class Surveyor implements Survey {
  readonly found = new Map<string, Found>();
  readonly folders: string[] = [];
  readonly restrictions: Restrictions;
  readonly #records: ProjectRecords;
  readonly #scope: Scope;
  readonly #claims = new NameClaims();

  constructor(records: ProjectRecords) {
    this.#records = records;
    this.#scope = new Scope(records);
    this.restrictions = new Restrictions(records);
  }

  /** The entries of a folder, or none if it stays behind. */
  enter(folder: string): Dirent[] {
    if (!this.#scope.includesFolder(folder) || isToolName(folder)) return this.#skip(folder, 'tool');
    const absolute = this.#records.files.absolute(folder);
    const entries = ifReachable(() => readdirSync(absolute, { withFileTypes: true }));
    if (!entries) return this.#skip(folder, 'unreadable');
    entries.sort((a, b) => Number(a.name > b.name) - Number(a.name < b.name));
    if (folder === '') return entries;

    const names = new Set(entries.map(({ name }) => foldName(name)));
    if (looksLikeRepository((name) => names.has(name))) return this.#skip(folder, 'tool');
    if (EXPORT_MARKS.some((marks) => marks.every((mark) => names.has(mark)))) {
      return this.#skip(folder, 'earlierExport');
    }
    if (nameFault(folder) || !this.#claims.claim(folder, 'folder')) return this.#skip(folder, 'name');
    if (existsSync(path.join(absolute, RECORDS_FOLDER))) this.restrictions.addInnerProject(folder);
    if (!this.restrictions.of(folder) && !this.restrictions.of(`${folder}/`)) this.folders.push(folder);
    return entries;
  }

  addFile(projectPath: string, entry: Dirent): void {
    const file = this.#records.files.absolute(projectPath);
    const stats = statIfReachable(file);
    const size = stats?.isFile() ? stats.size : 0;
    const reason =
      this.restrictions.of(projectPath) ??
      (entry.isSymbolicLink() ? this.#judgeLink(file) : undefined) ??
      this.#judgeFile(projectPath, file, size);
    if (reason || !stats?.isFile()) {
      this.found.set(projectPath, { path: projectPath, size, reason: reason ?? 'unreadable' });
      return;
    }
    const executable = (stats.mode & 0o100) !== 0;
    const source = { file, size, label: projectPath, modifiedAt: stats.mtime, executable };
    this.found.set(projectPath, { path: projectPath, size, source });
  }

  /** A link to one of the project's own files travels as a copy of that file. */
  #judgeLink(link: string): WithholdingReason | undefined {
    const real = ifReachable(() => realpathSync.native(link));
    const target = real && statIfReachable(real)?.isFile() ? pathWithin(this.#records.root, real) : undefined;
    if (target === undefined || !this.#scope.includes(target) || target.split('/').some(isToolName)) {
      return 'link';
    }
    return this.restrictions.of(target);
  }

  #judgeFile(projectPath: string, file: string, size: number): WithholdingReason | undefined {
    if (!this.#scope.includes(projectPath) || isToolName(projectPath)) return 'tool';
    if (size > this.#records.policy.maxStoredBytes) return 'tooLarge';
    if (nameFault(projectPath) || !this.#claims.claim(projectPath)) return 'name';
    if (ifReachable(() => accessSync(file, constants.R_OK) ?? true) === undefined) return 'unreadable';
    return isExportedZip(file, size) ? 'earlierExport' : undefined;
  }

  #skip(folder: string, reason: WithholdingReason): [] {
    this.found.set(`${folder}/`, { path: `${folder}/`, size: 0, reason });
    return [];
  }
}

function isToolName(projectPath: string): boolean {
  const name = path.posix.basename(projectPath);
  return name === OTHER_TOOLS_RECORDS || isDraft(name) || nameFault(name) === 'archiveNameReserved';
}
