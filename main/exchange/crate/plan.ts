import path from 'node:path';
import type { Run } from '../../../shared/domain/run.ts';
import { Problem } from '../../../shared/problems/problem.ts';
import type { FileStanding } from '../../provenance/graph.ts';
import { sha256Of } from '../../provenance/store/ledger-line.ts';
import { wasRecordedHere } from '../../provenance/store/machine.ts';
import { versionKey } from '../../provenance/store/records.ts';
import { presentResults } from '../../provenance/trace.ts';
import { headsOf } from '../ledgers.ts';
import { listing, noteOn } from '../listing.ts';
import { NameClaims, nameFault, plainName } from '../names.ts';
import { jsonBytes, type Member, type Sink } from '../output/member.ts';
import type { Plan, Planning } from '../plan.ts';
import { type Evidence, expandChoice, gatherEvidence, withoutQuotes } from '../selection/evidence.ts';
import { logLabel, ruleOnLog } from '../selection/logs.ts';
import type { Version } from '../selection/screen.ts';
import {
  CHECKSUMS_NAME,
  type Crate,
  type CrateFile,
  type CrateResult,
  type CrateStep,
  type CrateVerdict,
  type Held,
  METADATA_NAME,
  PAGE_NAME,
} from './crate.ts';
import { describeCrate } from './metadata.ts';
import { renderPage } from './page.ts';

type FileOf = (version: { path: string; sha256: string }) => CrateFile;

export async function planCrate(planning: Planning): Promise<Plan> {
  const { records, choice, ledger } = planning;
  const present = presentResults(records);
  const chosen = choice.paths.length > 0 ? expandChoice(records, choice.paths, present) : present;
  const evidence = await gatherEvidence(records, chosen);
  const unmade = evidence.subjects.filter(({ step }) => !step).map((subject) => subject.path);
  if (unmade.length > 0 || chosen.length === 0) {
    throw new Problem('nothingForCrate', { what: listing(unmade) || 'any of these files' });
  }

  const files = await placeFiles(planning, evidence);
  const fileOf: FileOf = (version) => files.get(versionKey(version)) as CrateFile;
  const steps = new Map<string, CrateStep>();
  for (const run of evidence.runs) {
    steps.set(run.id, {
      ...(await planStep(planning, run, fileOf)),
      isOwn: wasRecordedHere(records.stateDir, run),
    });
  }
  const results = evidence.subjects.flatMap((subject) => resultOf(subject, steps) ?? []);
  const crate: Crate = {
    title: choice.title ?? `Results from ${path.basename(records.root)}`,
    description:
      choice.description ??
      `The commands behind ${listing(chosen)}, with the exact files that they read and wrote.`,
    credits: choice,
    publishedAt: new Date().toISOString(),
    heads: headsOf(ledger),
    results,
    steps: [...steps.values()],
    files: [...files.values()],
    verdicts: planVerdicts(planning, files),
  };
  const notCurrent = results.filter(({ state }) => state !== 'current').map(({ file }) => file.path);
  return {
    runs: evidence.runs,
    cautions: noteOn('resultsNotCurrent', notCurrent),
    write: (sink) => writeCrate(planning, crate, sink),
  };
}

/** The last version of each path goes under `files/`, so that the folder looks like the project. */
async function placeFiles({ screen, tally }: Planning, evidence: Evidence): Promise<Map<string, CrateFile>> {
  const last = new Map(evidence.versions.values().map((version) => [version.path, version.sha256]));
  for (const subject of evidence.subjects) {
    const made = subject.step?.run.outputs.find((output) => output.path === subject.path);
    if (made) last.set(made.path, made.sha256);
  }
  const claims = new NameClaims();
  const files = new Map<string, CrateFile>();
  for (const [key, version] of evidence.versions) {
    const isLast = last.get(version.path) === version.sha256;
    const part = isLast ? 'files' : 'versions';
    const ruling = await screen.version(version);
    if (ruling.reason) {
      tally.withhold(ruling.reason, { name: version.path, part, size: version.size });
      files.set(key, { ...version, reason: ruling.reason });
    } else {
      const source = { ...ruling.source, sha256: version.sha256 };
      const member = { name: placeOf(version, isLast, claims), source };
      tally.leave(part, version.path, member);
      files.set(key, { ...version, member });
    }
  }
  return files;
}

function placeOf(version: Version, isLast: boolean, claims: NameClaims): string {
  const usual = isLast ? `files/${version.path}` : `versions/${version.sha256.slice(0, 12)}/${version.path}`;
  if (!nameFault(usual) && claims.claim(usual)) return usual;
  return `renamed/${sha256Of(versionKey(version)).slice(0, 16)}/${plainName(path.posix.basename(version.path))}`;
}

async function planStep(planning: Planning, run: Run, fileOf: FileOf): Promise<Omit<CrateStep, 'isOwn'>> {
  return {
    run,
    record: addRecord(planning, `records/${run.id}.json`, run),
    log: run.log === undefined ? undefined : await planLog(planning, run, run.log),
    inputs: run.inputs.map((input) => ({ ...input, file: fileOf(input) })),
    outputs: run.outputs.map((output) => ({ ...output, file: fileOf(output) })),
  };
}

async function planLog(planning: Planning, run: Run, log: string): Promise<Held> {
  const ruling = await ruleOnLog(planning, run, log);
  if (ruling.reason) {
    planning.tally.withhold(ruling.reason, { name: logLabel(run), part: 'logs', size: 0 });
    return ruling;
  }
  const member = { name: `logs/${run.id}.txt`, source: ruling.source };
  planning.tally.leave('logs', logLabel(run), member);
  return { member };
}

function addRecord({ tally }: Planning, name: string, value: object): Member {
  const member = { name, source: jsonBytes(value) };
  tally.leave('records', name, member);
  return member;
}

function resultOf(subject: FileStanding, steps: Map<string, CrateStep>): CrateResult | undefined {
  const step = steps.get(subject.step?.run.id ?? '');
  const file = step?.outputs.find((output) => output.path === subject.path)?.file;
  return step && file && { file, step, state: subject.sha256 === null ? 'deleted' : subject.state };
}

function planVerdicts(planning: Planning, files: Map<string, CrateFile>): CrateVerdict[] {
  const reproductions = new Map(
    planning.ledger.records.flatMap(({ record }) =>
      record.type === 'reproduction' ? [[record.reproduction.id, withoutQuotes(record.reproduction)]] : [],
    ),
  );
  return [...reproductions.values()]
    .sort((a, b) => a.endedAt.localeCompare(b.endedAt))
    .flatMap((reproduction) => {
      const file = files.get(versionKey(reproduction));
      if (!file) return [];
      const record = addRecord(planning, `reproductions/${reproduction.id}.json`, reproduction);
      return { reproduction, file, record };
    });
}

async function writeCrate({ tally }: Planning, crate: Crate, sink: Sink): Promise<void> {
  const metadata = describeCrate(crate);
  const members = [
    { name: METADATA_NAME, source: jsonBytes(metadata) },
    { name: PAGE_NAME, source: Buffer.from(await renderPage(crate, metadata)) },
    ...tally.leaving.map(({ member }) => member),
  ];
  const lines: string[] = [];
  for (const member of members) lines.push(checksumLine((await sink.add(member)).sha256, member.name));
  await sink.add({ name: CHECKSUMS_NAME, source: Buffer.from(lines.join('')) });
}

/** As `sha256sum` writes it: a line whose name needed escaping starts with a backslash. */
function checksumLine(sha256: string, name: string): string {
  const escaped = name.replaceAll('\n', '\\n').replaceAll('\r', '\\r');
  return `${escaped === name ? '' : '\\'}${sha256}  ${escaped}\n`;
}
