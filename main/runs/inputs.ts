import path from 'node:path';
import { type Evidence, type FolderInput, type RunInput, SUBFOLDERS } from '../../shared/domain/run.ts';
import { hashOfListing, listedPaths } from '../provenance/folder-listing.ts';
import { foldersAbove } from '../provenance/recorded-path.ts';
import { type Content, SMALL_FILE_BYTES, stampOf } from '../provenance/store/project-files.ts';
import type { Aftermath } from './aftermath.ts';
import { mapConcurrently } from './concurrently.ts';
import { KeepBudget } from './keep-budget.ts';
import type { Writes } from './outputs.ts';
import { isCode } from './scope.ts';

/** A run that wrote nothing, such as `grep -r` or `head`, is not worth long hashing. */
const GLANCE_FILES = 200;
const GLANCE_BYTES = 32 * SMALL_FILE_BYTES;

export interface Reads {
  inputs: RunInput[];
  folders: FolderInput[];
  leftOut: number;
}

/** Works out which versions of which files a run read. */
export async function findReads(aftermath: Aftermath, writes: Writes): Promise<Reads> {
  const { records, activity } = aftermath;
  const own = new Set([...writes.outputs, ...writes.deletions].map((edge) => edge.path));
  const roleOf = (file: string): RunInput['role'] =>
    isCode(file) || activity.executed.has(file) ? 'code' : 'data';
  const all = [...findCandidates(aftermath, own)]
    .map(([file, evidence]) => ({ path: file, evidence, role: roleOf(file) }))
    .sort((a, b) => Number(a.role === 'data') - Number(b.role === 'data') || (a.path < b.path ? -1 : 1));
  // What a cell read stays in memory, for a later one to write from.
  const glance = writes.outputs.length === 0 && !aftermath.start.run.notebook?.life;
  const chosen = glance ? affordable(aftermath, all) : all;
  const moved = new Map(writes.renames.map(({ from, to }) => [from, to]));
  const budget = new KeepBudget(records);

  const versionRead = async ({
    path: file,
    role,
    evidence,
  }: (typeof all)[number]): Promise<Content | undefined> => {
    if (!own.has(file) && (activity.checkedOut.has(file) || !aftermath.hasChanged(file))) {
      return glance && role === 'data' && evidence !== 'declared'
        ? records.files.identify(file)
        : budget.keep(file);
    }
    const earlier = await aftermath.keepEarlier(file);
    if (earlier) return earlier;
    const destination = moved.get(file);
    if (destination !== undefined) return records.files.identify(destination);
    const existed = aftermath.existedBefore(file);
    // What appeared during the run, by another's hand, can only have been read as it is.
    if (!existed && !activity.written.has(file) && !own.has(file)) return budget.keep(file);
    if (existed ?? !activity.updated.has(file)) aftermath.unseen.add(file);
    return undefined;
  };
  const found = await mapConcurrently(chosen, async (edge) => {
    const content = await versionRead(edge);
    return content ? [{ ...edge, ...content, appended: activity.appended.has(edge.path) || undefined }] : [];
  });
  const inputs = found.flat();
  return { inputs, folders: findFolders(aftermath, inputs, own), leftOut: all.length - chosen.length };
}

function findCandidates(
  { start, activity, observations }: Aftermath,
  own: Set<string>,
): Map<string, Evidence> {
  const candidates = new Map<string, Evidence>();
  if (start.run.observers.includes('arguments') && (!observations.traced || observations.delegate)) {
    // A named file that was written is more likely last time's output than an input.
    for (const file of start.named) {
      if (!own.has(file) && !activity.written.has(file)) candidates.set(file, 'inferred');
    }
  }
  for (const file of start.declared.inputs) candidates.set(file, 'declared');
  for (const file of activity.read) candidates.set(file, 'observed');
  if (start.run.redirects?.stdin) candidates.set(start.run.redirects.stdin, 'observed');
  return candidates;
}

function affordable<Edge extends { path: string }>(
  { records: { files }, start }: Aftermath,
  edges: Edge[],
): Edge[] {
  const declared = new Set(start.declared.inputs);
  let count = 0;
  let bytes = 0;
  return edges.filter((edge) => {
    if (declared.has(edge.path)) return true;
    if (++count > GLANCE_FILES) return false;
    const stats = files.stat(edge.path);
    const cost = stats && !files.knownHash(edge.path, stampOf(stats)) ? stats.size : 0;
    if (bytes + cost > GLANCE_BYTES) return false;
    bytes += cost;
    return true;
  });
}

/** A listed folder is an input if the run read every file of some kind in it, or from every subfolder, as a glob does. */
function findFolders(
  { records, activity, start }: Aftermath,
  inputs: RunInput[],
  own: Set<string>,
): FolderInput[] {
  const folders = start.declared.folders.map((folder): FolderInput => {
    const sha256 = hashOfListing(listedPaths(records.root, folder, null, own));
    return { path: folder, extensions: null, sha256, evidence: 'declared' };
  });
  const data = inputs.filter(({ role }) => role === 'data').map((input) => input.path);
  // That the project's own folder was listed, as by `ls`, says too little.
  const subfolders = new Set(foldersAbove(data).filter((folder) => folder.includes('/')));
  const read = new Set([...data, ...subfolders]);
  const endingOf = (file: string): string => (subfolders.has(file) ? SUBFOLDERS : path.extname(file));
  for (const [folder, files] of Map.groupBy(read, (file) => path.posix.parse(file).dir)) {
    if (!activity.listed.has(folder) || start.declared.folders.includes(folder)) continue;
    const extensions = [...new Set(files.map(endingOf))].filter((extension) => {
      const listed = listedPaths(records.root, folder, [extension], own);
      return (listed.length > 0 || extension === SUBFOLDERS) && listed.every((file) => read.has(file));
    });
    if (extensions.length === 0) continue;
    const sha256 = hashOfListing(listedPaths(records.root, folder, extensions, own));
    folders.push({ path: folder, extensions, sha256, evidence: 'observed' });
  }
  return folders;
}
