import { readFileSync } from 'node:fs';
import { markupOf } from '../../../shared/domain/manuscript.ts';
import type { NumberSource } from '../../../shared/domain/review.ts';
import type { Run } from '../../../shared/domain/run.ts';
import { inSlices, type Work } from '../../host/slices.ts';
import { ifReachable, statIfReachable } from '../../platform/file-errors.ts';
import { isConfidential } from '../../provenance/store/policy.ts';
import type { ProjectRecords } from '../../provenance/store/project-records.ts';
import type { Sighting } from '../../provenance/store/record-index.ts';
import { holdsValues, type Value, valuesIn, valuesInText } from './values.ts';

export const MAX_FILE_BYTES = 4 * 2 ** 20;
const MAX_NOTEBOOK_BYTES = 50 * 2 ** 20;
const MAX_DATA_BYTES = 64 * 1024;
const MAX_VALUES = 1_000_000;
const MAX_LOGS = 3000;
const MAX_EARLIER_VERSIONS = 10;

/** What these print is a document's own words, or an old version's. */
const QUOTING_COMMAND = /\b(?:benchtop|osd)\b.*\b(?:review|history|run log)\b|\bgit (?:diff|show|log)\b/;

/** A version of a file, a log or a cited text, with the numbers in it. */
export interface Origin {
  kind: NumberSource['kind'];
  /** The same for all versions of a file, and for all logs of a command. */
  series: string;
  path?: string;
  /** Absent if it is what the file holds now. */
  version?: string;
  run?: string;
  work?: string;
  /** A later version has taken its place. */
  isSuperseded: boolean;
  values: Value[];
}

interface Unread extends Omit<Origin, 'values'> {
  sha256: string;
  size: number;
}

export interface Origins {
  origins: Origin[];
  /** How many were too large to search. */
  leftOut: number;
}

/** A version's text, unless it is confidential or its bytes are gone. */
export function recordedText(
  records: ProjectRecords,
  path: string | undefined,
  sha256: string,
  isPresent = false,
): string {
  const { objects, files, policy } = records;
  if (path !== undefined && isConfidential(policy, path)) return '';
  const fallback = path !== undefined && isPresent && files.mayCopy(path, 0) && files.absolute(path);
  const file = objects.has(sha256) ? objects.pathOf(sha256) : fallback;
  return new TextDecoder().decode(file ? ifReachable(() => readFileSync(file)) : undefined);
}

/** All that a document's numbers could come from. `own` are its files. */
export async function projectOrigins(records: ProjectRecords, own: string[]): Promise<Origins> {
  const echoes = echoingRuns(records, own);
  const runs = records.index
    .all<{ run: string }>("SELECT run FROM runs WHERE status = 'ok' ORDER BY started DESC LIMIT ?", MAX_LOGS)
    .map(({ run }) => JSON.parse(run) as Run)
    .filter(({ id }) => !echoes.has(id));
  return await read(records, [
    ...(await outputs(records, own, echoes)),
    ...logsOf(records, runs),
    ...(await data(records)),
  ]);
}

/** What some runs wrote and printed. */
export function runOrigins(records: ProjectRecords, runs: Run[]): Promise<Origins> {
  const written = runs.flatMap(({ id, outputs: files }) =>
    files
      .filter(({ path }) => holdsValues(path))
      .map(({ path, sha256, size }): Unread => ({
        kind: 'output',
        series: path,
        path,
        sha256,
        size,
        run: id,
        isSuperseded: false,
      })),
  );
  return read(records, [
    ...written,
    ...logsOf(records, runs).map((log) => ({ ...log, isSuperseded: false })),
  ]);
}

/** A run that reads a document, to compile or to print it, only repeats its numbers. Running a notebook is different. */
function echoingRuns({ index }: ProjectRecords, own: string[]): Set<string | null> {
  const readers = index.all<Sighting>(
    `SELECT DISTINCT run FROM sightings WHERE source = 'read' AND path NOT LIKE '%.ipynb'
     AND (path IN (SELECT value FROM json_each(?)) OR path LIKE '%.tex' OR path LIKE '%.typ')`,
    JSON.stringify(own),
  );
  return new Set(readers.map(({ run }) => run));
}

async function outputs(
  { index, files }: ProjectRecords,
  own: string[],
  echoes: Set<string | null>,
): Promise<Unread[]> {
  const writes = index
    .all<Sighting & { sha256: string }>(
      `SELECT path, sha256, size, run, max(time) AS time FROM sightings
       WHERE source = 'run' AND sha256 IS NOT NULL GROUP BY path, sha256 ORDER BY time DESC`,
    )
    .filter(({ path, run }) => holdsValues(path) && (!echoes.has(run) || own.includes(path)));
  const unread: Unread[] = [];
  for (const [path, versions] of Map.groupBy(writes, (write) => write.path)) {
    const isSmall = (files.stat(path)?.size ?? 0) <= limitOf(path);
    const present = isSmall ? (await files.identify(path))?.sha256 : undefined;
    const latest = versions.find(({ sha256 }) => sha256 === present) ?? versions[0];
    for (const version of versions.filter((each, age) => each === latest || age <= MAX_EARLIER_VERSIONS)) {
      const { sha256, size, run } = version;
      unread.push({
        kind: 'output',
        series: path,
        path,
        sha256,
        size,
        version: sha256 === present ? undefined : sha256,
        run: run ?? undefined,
        isSuperseded: version !== latest,
      });
    }
  }
  return unread;
}

/** `runs` are newest first. */
function logsOf({ objects }: ProjectRecords, runs: Run[]): Unread[] {
  const printing = runs.filter(({ log, command }) => log && !QUOTING_COMMAND.test(command));
  return [...Map.groupBy(printing, ({ folder, command }) => `${folder}\n${command}`)].flatMap(
    ([series, repeats]) =>
      repeats
        .slice(0, MAX_EARLIER_VERSIONS + 1)
        .filter(({ log }, age, all) => all.findIndex((later) => later.log === log) === age)
        .map(({ id, log = '' }, age) => ({
          kind: 'log',
          series,
          sha256: log,
          size: statIfReachable(objects.pathOf(log))?.size ?? 0,
          run: id,
          isSuperseded: age > 0,
        })),
  );
}

/** Downloads, and small inputs such as a list of doses, unless an agent typed them. */
async function data({ index, files }: ProjectRecords): Promise<Unread[]> {
  const seen = index.all<Sighting & { sha256: string }>(
    `SELECT DISTINCT path, sha256, size FROM sightings AS seen
     WHERE (source = 'download' OR (source = 'read' AND size <= ?)) AND NOT EXISTS
       (SELECT 1 FROM sightings WHERE path = seen.path AND sha256 = seen.sha256 AND source IN ('run', 'agent'))`,
    MAX_DATA_BYTES,
  );
  const unread = new Map<string, Unread>();
  for (const { path, sha256, size } of seen) {
    if (!holdsValues(path) || markupOf(path) || size > MAX_FILE_BYTES) continue;
    if ((await files.identify(path))?.sha256 === sha256) {
      unread.set(path, { kind: 'data', series: path, path, sha256, size, isSuperseded: false });
    }
  }
  return [...unread.values()];
}

function limitOf(path = ''): number {
  return /\.ipynb$/i.test(path) ? MAX_NOTEBOOK_BYTES : MAX_FILE_BYTES;
}

/** The present before the past, and the small first, since a match in a huge table shows little. */
async function read(records: ProjectRecords, unread: Unread[]): Promise<Origins> {
  const found: Origins = { origins: [], leftOut: 0 };
  const inOrder = unread.toSorted(
    (a, b) => Number(a.isSuperseded) - Number(b.isSuperseded) || a.size - b.size,
  );
  function* work(): Work {
    let room = MAX_VALUES;
    for (const { sha256, size, ...origin } of inOrder) {
      if (room <= 0 || size > limitOf(origin.path)) {
        found.leftOut += Number(!origin.isSuperseded);
        continue;
      }
      const text = recordedText(records, origin.path, sha256, origin.version === undefined);
      const values = origin.path === undefined ? valuesInText(text) : valuesIn(origin.path, text);
      room -= values.length;
      if (values.length > 0) found.origins.push({ ...origin, values });
      yield;
    }
  }
  await inSlices(work());
  return found;
}
