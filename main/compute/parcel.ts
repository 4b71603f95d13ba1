// Which of a project's files and folders a job needs. Nothing can be observed before it runs, so this is inference.
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { type Declared, MAX_JOB_FILES, type SentFile } from '../../shared/domain/job.ts';
import { Problem } from '../../shared/problems/problem.ts';
import { ifReachable, statIfReachable } from '../platform/file-errors.ts';
import { isExecutable } from '../platform/permissions.ts';
import { foldersAbove } from '../provenance/recorded-path.ts';
import { isConfidential } from '../provenance/store/policy.ts';
import { SMALL_FILE_BYTES } from '../provenance/store/project-files.ts';
import type { ProjectRecords } from '../provenance/store/project-records.ts';
import { mapConcurrently } from '../runs/concurrently.ts';
import { findNamedFiles } from '../runs/observers/arguments.ts';
import { scanFolders } from '../runs/observers/folder.ts';
import { isCode, Scope } from '../runs/scope.ts';

const MAX_FOLDERS = 200;
const PYTHON_IMPORT = /^[ \t]*(?:from[ \t]+([\w.]+)[ \t]+)?import[ \t]+(\([^)]{0,2000}\)|[\w., \t]+)/gm;

export interface Needs extends Omit<Declared, 'inputs'> {
  arms: { command: string; inputs: string[] }[];
  setup: string;
  folder: string;
  /** Files that an earlier run of the command is known to have read. */
  known?: string[];
}

export interface Parcel {
  files: SentFile[];
  folders: string[];
}

export function isWithin(file: string, places: readonly string[]): boolean {
  return places.some((place) => place === '' || file === place || file.startsWith(`${place}/`));
}

export async function packParcel(records: ProjectRecords, needs: Needs): Promise<Parcel> {
  const scope = new Scope(records);
  const { wanted, declared } = findWanted(records, scope, needs);
  const paths = [...wanted.keys()].filter((file) => !isWithin(file, needs.exclude)).sort();
  if (paths.length > MAX_JOB_FILES) throw new Problem('jobTooManyFiles', { limit: MAX_JOB_FILES });

  const found = await mapConcurrently(paths, async (file): Promise<SentFile[]> => {
    const [content, stats] = [await records.files.identify(file), records.files.stat(file)];
    if (!content && declared.has(file)) throw new Problem('jobInputMissing', { path: file });
    if (!content || !stats) return [];
    const arms = [...(wanted.get(file) ?? [])];
    const restricted = !records.files.mayCopy(file, 0);
    return [
      {
        path: file,
        ...content,
        declared: declared.has(file),
        restricted,
        executable: isExecutable(stats),
        arms: arms.length < needs.arms.length ? arms : undefined,
      },
    ];
  });
  const files = found.flat();
  return { files, folders: foldersFor(records, scope, needs, files) };
}

/** Each file with the arms that need it, so that a sweep over a thousand samples does not give each arm all of them. */
function findWanted(
  records: ProjectRecords,
  scope: Scope,
  { arms, folder, setup, outputs, known = [] }: Needs,
): { wanted: Map<string, Set<number>>; declared: Set<string> } {
  const contents = new Map(
    [...new Set(arms.flatMap(({ inputs }) => inputs))].map((input) => [
      input,
      filesAt(records, scope, input),
    ]),
  );
  const imports = new Map<string, string[]>();
  const wanted = new Map<string, Set<number>>();
  for (const [index, { command, inputs }] of arms.entries()) {
    const named = findNamedFiles(scope, records.files.absolute(folder), `${setup}\n${command}`).paths.filter(
      (file) => !isWithin(file, outputs) && !isEarlierResult(records, file, command),
    );
    const own = new Set([...inputs.flatMap((input) => contents.get(input) ?? []), ...named, ...known]);
    for (const file of own) {
      if (!imports.has(file)) imports.set(file, modulesImportedBy(records, file, folder));
      for (const module of imports.get(file) ?? []) own.add(module);
      wanted.set(file, (wanted.get(file) ?? new Set<number>()).add(index));
    }
  }
  return { wanted, declared: new Set([...contents.values()].flat()) };
}

function filesAt(records: ProjectRecords, scope: Scope, input: string): string[] {
  if (records.files.stat(input)) return [input];
  if (!statIfReachable(records.files.absolute(input))?.isDirectory()) {
    throw new Problem('jobInputMissing', { path: input });
  }
  const { files, complete } = scanFolders(scope, [input], 2 * MAX_JOB_FILES);
  if (!complete) throw new Problem('jobTooManyFiles', { limit: MAX_JOB_FILES });
  return [...files.keys()];
}

/** A script names its outputs too, and last time's need not travel. */
function isEarlierResult({ index }: ProjectRecords, file: string, command: string): boolean {
  const last = index.lastSighting(file)?.run;
  const run = last ? index.run(last) : undefined;
  return run?.command === command && !run.inputs.some((input) => input.path === file);
}

function sourceOf({ files }: ProjectRecords, file: string): string {
  const isSmallCode = isCode(file) && (files.stat(file)?.size ?? Infinity) <= SMALL_FILE_BYTES;
  return (isSmallCode && ifReachable(() => readFileSync(files.absolute(file), 'utf8'))) || '';
}

function modulesImportedBy(records: ProjectRecords, file: string, folder: string): string[] {
  if (!file.endsWith('.py')) return [];
  const candidates = [...sourceOf(records, file).matchAll(PYTHON_IMPORT)].flatMap(
    ([, from = '', names = '']) => {
      const up = '../'.repeat(Math.max(0, from.length - from.replace(/^\.+/, '').length - 1));
      const modules = (names.match(/[\w.]+/g) ?? []).map((name) =>
        `${from}.${name}`.split('.').filter(Boolean).join('/'),
      );
      return [...modules, ...foldersAbove(modules)].flatMap((module) => [
        `${up}${module}.py`,
        `${up}${module}/__init__.py`,
      ]);
    },
  );
  return [path.posix.dirname(file), folder]
    .flatMap((base) => candidates.map((candidate) => path.posix.join(base, candidate)))
    .filter((candidate) => records.files.stat(candidate));
}

/** A script counts on the folders that it has here. Only those that it mentions are made, since names can be private. */
function foldersFor(records: ProjectRecords, scope: Scope, needs: Needs, files: SentFile[]): string[] {
  const text = [
    ...needs.arms.map(({ command }) => command),
    ...files.map((file) => sourceOf(records, file.path)),
  ].join('\n');
  const isFolder = (place: string): boolean =>
    Boolean(statIfReachable(records.files.absolute(place))?.isDirectory());
  const isMentioned = (name: string): boolean =>
    new RegExp(`(?<![\\w.-])${RegExp.escape(name)}(?![\\w.-])`).test(text);
  const folders = new Set([
    '',
    needs.folder,
    ...needs.outputs.filter(isFolder),
    ...foldersAbove(needs.outputs),
  ]);
  for (const parent of folders) {
    const entries =
      ifReachable(() => readdirSync(records.files.absolute(parent), { withFileTypes: true })) ?? [];
    for (const { name } of entries.filter((entry) => entry.isDirectory())) {
      const folder = path.posix.join(parent, name);
      const isFit =
        folders.size < MAX_FOLDERS && scope.includesFolder(folder) && !isConfidential(records.policy, folder);
      if (isFit && isMentioned(name)) folders.add(folder);
    }
  }
  return [...folders].filter(Boolean).sort();
}
