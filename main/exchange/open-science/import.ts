import { existsSync, lstatSync, mkdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import type { Imported } from '../../../shared/domain/exchange.ts';
import type { RunOutput } from '../../../shared/domain/run.ts';
import { Problem, type ProblemReport } from '../../../shared/problems/problem.ts';
import { explainWriteError, ifReachable } from '../../platform/file-errors.ts';
import { replaceFileSync } from '../../platform/replace-file.ts';
import { prepareProject, recordsPath, resolveFolder } from '../../projects/project-folder.ts';
import { sha256Of } from '../../provenance/store/ledger-line.ts';
import { type Content } from '../../provenance/store/project-files.ts';
import type { ProjectRecords } from '../../provenance/store/project-records.ts';
import { versionRecord } from '../../provenance/versions.ts';
import { maskFor } from '../../runs/masking.ts';
import { withRecords } from '../../runs/recovery.ts';
import { RunLog } from '../../runs/run-log.ts';
import { type DatedRecord, sealLedger } from '../ledgers.ts';
import { listing, noteOn } from '../listing.ts';
import { Edit, ForeignRun, isInside, readRecords, RECORD_FILES } from './records.ts';
import { actorOf, endOf, idFor, likelyOutputs, toRun } from './runs.ts';

const STORE = '.openscience';
const CUT_SHORT = '[truncated]';
const MAX_LOG_BYTES = 16 * 2 ** 20;

interface Importing {
  records: ProjectRecords;
  store: string;
  edits: Edit[];
  runs: ForeignRun[];
  notes: ProblemReport[];
}

/** Adds Open Science Desktop's records to the project that they lie in, or to `directory`. It only reads them. */
export async function importOpenScience(
  folder: string,
  stateDir: string,
  directory: string | undefined,
): Promise<Imported> {
  const store = path.basename(folder) === STORE ? folder : path.join(folder, STORE);
  const filesOf = (names: string[]): string[] => names.map((name) => path.join(store, name));
  if (!filesOf(Object.values(RECORD_FILES).flat()).some((file) => existsSync(file))) {
    throw new Problem('nothingToImport', { path: folder });
  }
  const notes: ProblemReport[] = [];
  const edits = filesOf(RECORD_FILES.edits).flatMap((file) => readRecords(file, Edit, notes));
  const runs = filesOf(RECORD_FILES.runs).flatMap((file) => readRecords(file, ForeignRun, notes));
  const intact = notes.length === 0 || edits.length + runs.length > 0;

  const root = prepareProject(directory ?? path.dirname(store));
  return withRecords({ root, stateDir }, async (records) => {
    const importing = { records, store: resolveFolder(store), edits, runs, notes };
    const newVersions = await versionRecords(importing);
    const newRuns = await runRecords(importing);
    writeLedger(root, [...newVersions, ...newRuns]);
    const counts = { files: 0, runs: newRuns.length, versions: newVersions.length, conversations: 0 };
    return { source: 'open-science-desktop', path: root, ...counts, intact, notes };
  });
}

/** A file of its own, so that the records keep their dates and fall into place in each file's history. */
function writeLedger(root: string, records: DatedRecord[]): void {
  if (records.length === 0) return;
  const text = sealLedger(records);
  const file = recordsPath(root, 'ledger', `osd_${sha256Of(text).slice(0, 14)}.jsonl`);
  try {
    mkdirSync(path.dirname(file), { recursive: true });
    replaceFileSync(file, text);
  } catch (error) {
    throw explainWriteError(error, root);
  }
}

/** The file's whole text, if the record has it. A notebook's tools give only one cell's. */
function wholeText({ content, tool = '' }: Edit): string | undefined {
  return content?.endsWith(CUT_SHORT) || /jupyter|notebook/i.test(tool) ? undefined : content;
}

async function keepText(records: ProjectRecords, file: string, text: string): Promise<Content> {
  const size = Buffer.byteLength(text);
  if (records.files.mayCopy(file, size)) await records.objects.addBytes(text);
  return { sha256: sha256Of(text), size };
}

async function versionRecords({ records, edits, notes }: Importing): Promise<DatedRecord[]> {
  const dated: DatedRecord[] = [];
  const unknown: string[] = [];
  for (const edit of edits.filter(({ runId }) => runId === undefined)) {
    const text = wholeText(edit);
    const time = new Date(edit.ts).toISOString();
    const sql = "SELECT 1 FROM sightings WHERE path = ? AND sha256 = ? AND source = 'agent' AND time = ?";
    if (text === undefined) {
      unknown.push(edit.path);
    } else if (!records.index.get(sql, edit.path, sha256Of(text), time)) {
      const content = await keepText(records, edit.path, text);
      dated.push({ time, record: versionRecord(records, edit.path, content, 'agent', actorOf(edit)) });
    }
  }
  notes.push(...noteOn('importedVersionsUnknown', unknown));
  return dated;
}

async function runRecords(importing: Importing): Promise<DatedRecord[]> {
  const { records, runs, edits, notes } = importing;
  const mask = maskFor(process.env);
  const editsByRun = Map.groupBy(edits, ({ runId }) => runId);
  const latest = new Map(runs.map((run) => [idFor(run.runId), run]));
  const dated: DatedRecord[] = [];
  const withoutLog: string[] = [];
  const unlinked = new Set<string>();
  for (const [id, foreign] of [...latest].sort(([, a], [, b]) => a.ts - b.ts)) {
    if (records.index.run(id)) continue;
    const outputs = new Map((await likelyOutputs(records, foreign)).map((output) => [output.path, output]));
    for (const output of await quotedOutputs(records, editsByRun.get(foreign.runId) ?? [])) {
      outputs.set(output.path, output);
    }
    for (const { path: file } of foreign.outputs ?? []) {
      if (outputs.has(file)) unlinked.delete(file);
      else if (isInside(file) && records.files.stat(file)) unlinked.add(file);
    }
    const text = readLog(importing, foreign);
    if (foreign.logHash && text === undefined) withoutLog.push(id);
    const log = text ? await records.objects.addBytes(mask(text)) : undefined;
    const run = toRun(foreign, [...outputs.values()], log, mask);
    const stored = records.storedAmong([log, ...run.outputs.map(({ sha256 }) => sha256)]);
    dated.push({ time: new Date(endOf(foreign)).toISOString(), record: { type: 'run', run, stored } });
  }
  notes.push(...noteOn('importedOutputsUnlinked', unlinked));
  if (withoutLog.length > 0) {
    notes.push(new Problem('importedLogsMissing', { runs: listing(withoutLog) }).report);
  }
  return dated;
}

/** Where a record has the text that a run wrote, the version is known for certain. */
async function quotedOutputs(records: ProjectRecords, edits: Edit[]): Promise<RunOutput[]> {
  const outputs: RunOutput[] = [];
  for (const edit of edits) {
    const text = wholeText(edit);
    if (text === undefined) continue;
    const content = await keepText(records, edit.path, text);
    outputs.push({ path: edit.path, ...content, evidence: 'declared', ambiguous: false });
  }
  return outputs;
}

/** The folder may be a stranger's, so a link is not followed to somewhere else. */
function readLog({ store }: Importing, { logHash }: ForeignRun): string | undefined {
  if (!logHash) return undefined;
  const file = path.join(store, 'logs', `${logHash}.txt`);
  const [folder, stats] = [path.dirname(file), file].map((entry) => ifReachable(() => lstatSync(entry)));
  const isPlain = folder?.isDirectory() && stats?.isFile() && stats.size <= MAX_LOG_BYTES;
  const bytes = isPlain ? ifReachable(() => readFileSync(file)) : undefined;
  if (!bytes) return undefined;
  const log = new RunLog();
  log.add(bytes);
  return log.text();
}
