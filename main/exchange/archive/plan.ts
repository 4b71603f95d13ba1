import { lstatSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { newId } from '../../../shared/domain/common.ts';
import type { Run } from '../../../shared/domain/run.ts';
import { VERSION } from '../../../shared/version.ts';
import { RECORDS_FOLDER, recordsPath } from '../../projects/project-folder.ts';
import { foldersAbove } from '../../provenance/recorded-path.ts';
import { type DatedRecord, headsOf, sealLedger } from '../ledgers.ts';
import type { Member, Sink } from '../output/member.ts';
import type { Plan, Planning } from '../plan.ts';
import { addConversations } from './conversations.ts';
import { type Extent, excerptOf, wholeProject } from './extent.ts';
import { ARCHIVE_FORMAT, type ListedFile, type Manifest, MANIFEST_NAME, PROJECT_FOLDER } from './manifest.ts';
import { addObjects } from './objects.ts';

export async function planArchive(planning: Planning): Promise<Plan> {
  const { choice, screen, tally } = planning;
  const isWhole = choice.paths.length === 0;
  const extent = isWhole ? wholeProject(planning) : await excerptOf(planning);
  for (const found of extent.files) {
    const ruling = await screen.file(found);
    if (ruling.reason) tally.withhold(ruling.reason, { name: found.path, part: 'files', size: found.size });
    else tally.leave('files', found.path, { name: found.path, source: ruling.source });
  }
  const { left, withheld } = await addObjects(planning, extent.records);
  await addConversations(planning, extent.sessions);
  if (isWhole) addWholeLedger(planning, withheld);
  else {
    addLedger(
      planning,
      'excerpt',
      extent.records.map((dated) => naming(left, dated)),
    );
  }

  const runs = new Map<string, Run>();
  for (const { record } of extent.records) if (record.type === 'run') runs.set(record.run.id, record.run);
  return { runs: [...runs.values()], cautions: [], write: (sink) => writeArchive(planning, extent, sink) };
}

function addWholeLedger(planning: Planning, withheld: string[]): void {
  const { records, ledger, tally } = planning;
  for (const { file, size } of ledger.files) {
    const name = `${RECORDS_FOLDER}/ledger/${path.basename(file)}`;
    if (lstatSync(file).isFile()) tally.leave('records', name, { name, source: { file, size, label: name } });
    else tally.withhold('link', { name, part: 'records', size });
  }
  const policy = recordsPath(records.root, 'storage.json');
  if (lstatSync(policy, { throwIfNoEntry: false })?.isFile()) {
    const name = `${RECORDS_FOLDER}/storage.json`;
    tally.leave('records', name, { name, source: readFileSync(policy) });
  }
  // To `verify`, what stays behind has been pruned. The last word on an object counts, whatever a clock said.
  const time = ledger.records.reduce(
    (last, { time: at }) => (at > last ? at : last),
    new Date().toISOString(),
  );
  const removal: DatedRecord = {
    time: new Date(Date.parse(time) + 1).toISOString(),
    record: { type: 'prune', removed: withheld },
  };
  addLedger(planning, 'withheld', withheld.length > 0 ? [removal] : []);
}

function addLedger({ tally }: Planning, prefix: string, records: DatedRecord[]): void {
  if (records.length === 0) return;
  const name = `${RECORDS_FOLDER}/ledger/${newId(prefix)}.jsonl`;
  tally.leave('records', name, { name, source: Buffer.from(sealLedger(records)) });
}

/** The record, saying of only those objects that they are stored. */
function naming(stored: Set<string>, { time, record }: DatedRecord): DatedRecord {
  if (!('stored' in record)) return { time, record };
  return { time, record: { ...record, stored: record.stored.filter((sha256) => stored.has(sha256)) } };
}

async function writeArchive(planning: Planning, extent: Extent, sink: Sink): Promise<void> {
  const { records, ledger, tally } = planning;
  const filled = new Set(
    foldersAbove([...tally.leaving.map(({ member }) => member.name), ...extent.folders]),
  );
  const folders = extent.folders.filter((folder) => !filled.has(folder));
  for (const folder of folders) await sink.addFolder(PROJECT_FOLDER + folder);

  const files: ListedFile[] = [];
  for (const { member } of tally.leaving) {
    const written = await sink.add({ ...member, name: PROJECT_FOLDER + member.name });
    files.push({ path: member.name, ...written, ...attributesOf(member) });
  }

  const tooLarge: Manifest['tooLarge'] = [];
  for (const { name, part, reason } of tally.withheld) {
    const content = reason === 'tooLarge' && part === 'files' && (await records.files.identify(name));
    if (content) tooLarge.push({ path: name, ...content });
  }
  const manifest: Manifest = {
    version: ARCHIVE_FORMAT,
    name: path.basename(records.root),
    createdAt: new Date().toISOString(),
    benchtop: VERSION,
    subjects: extent.subjects,
    heads: headsOf(ledger),
    withheld: Object.fromEntries(tally.summary().withheld.map(({ reason, count }) => [reason, count])),
    tooLarge,
    folders,
    files,
  };
  await sink.add({ name: MANIFEST_NAME, source: Buffer.from(JSON.stringify(manifest, null, 1)) });
}

function attributesOf({ source }: Member): Pick<ListedFile, 'executable' | 'modifiedAt'> {
  if (Buffer.isBuffer(source)) return {};
  return { executable: source.executable || undefined, modifiedAt: source.modifiedAt?.toISOString() };
}
