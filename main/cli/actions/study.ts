import path from 'node:path';
import type { Audit, StudyStatus, StudyTerms } from '../../../shared/domain/study.ts';
import { Problem } from '../../../shared/problems/problem.ts';
import { childEnvironment } from '../../platform/environment.ts';
import { resolveLocations } from '../../platform/locations.ts';
import { capabilitiesOf } from '../../research/studies/capabilities.ts';
import * as study from '../../research/studies/study.ts';
import { coverageOf, stageRows, tallyOf } from '../../research/studies/views/parts.ts';
import type { ProjectFlags } from '../flags.ts';
import { existingOrNewProject, existingProject } from '../locate-project.ts';
import { whoTypes } from '../maker.ts';
import { printResult, table, warn } from '../output.ts';
import { inProject, shownPath } from './project-records.ts';

function describeNext({ next: actions }: Pick<StudyStatus, 'next'>): string {
  return table(actions.map(({ stage, action }) => [stage, action])) || 'Every required stage is ready.';
}

function describeStatus(found: StudyStatus): string {
  const heading = `${found.title} (${found.profile}, ${found.status})`;
  return [heading, table(stageRows(found)), coverageOf(found), describeNext(found)].join('\n\n');
}

function describeFindings({ findings }: Pick<Audit, 'findings'>): string[] {
  return findings.map(
    ({ severity, check, subject, evidence, remedy }) =>
      `${severity}: ${evidence}\n  ${remedy} [${check} ${subject}]`,
  );
}

function shown(flags: ProjectFlags, file: string): string {
  return shownPath(existingProject(flags), flags)(file);
}

export async function init(flags: ProjectFlags & StudyTerms): Promise<void> {
  const { title, question, profile, notRequested } = flags;
  existingOrNewProject(flags);
  const started = await inProject(flags, (records) =>
    study.startStudy(records, { title, question, profile, notRequested }, whoTypes()),
  );
  printResult(flags, started, describeStatus);
}

export async function set(flags: ProjectFlags & Partial<StudyTerms> & { notes?: string }): Promise<void> {
  const { title, question, profile, notRequested, status: state, notes } = flags;
  const terms = { title, question, profile, notRequested, status: state, notes };
  const changed = await inProject(flags, (records) => {
    const earlier = study.findStudy(records);
    if (!earlier) throw new Problem('studyMissing');
    if (Object.values(terms).every((value) => value === undefined)) {
      throw new Problem('recordUnchanged', { id: earlier.id });
    }
    return study.setStudy(records, terms, whoTypes());
  });
  printResult(flags, changed, describeStatus);
}

export async function status(flags: ProjectFlags): Promise<void> {
  printResult(flags, await inProject(flags, study.writeStatus), describeStatus);
}

export async function next(flags: ProjectFlags): Promise<void> {
  const found = await inProject(flags, study.readStatus);
  printResult(flags, found.next, () => describeNext(found));
}

export async function audit(flags: ProjectFlags): Promise<void> {
  const found = await inProject(flags, study.auditStudy);
  printResult(flags, found, () => [...describeFindings(found), tallyOf(found)].join('\n'));
  if (!found.ok) process.exitCode = 1;
}

export async function portal(flags: ProjectFlags): Promise<void> {
  printResult(flags, await inProject(flags, study.writePortal), (written) => shown(flags, written.path));
}

export async function resume(flags: ProjectFlags): Promise<void> {
  printResult(flags, await inProject(flags, study.writeResume), ({ text }) => text.trimEnd());
}

export async function handoff(flags: ProjectFlags): Promise<void> {
  const result = await inProject(flags, study.handOff);
  printResult(flags, result, ({ packet }) => shown(flags, packet));
  if (!result.draft) return;
  const blockers = describeFindings({
    findings: result.findings.filter(({ severity }) => severity !== 'note'),
  });
  const gaps =
    result.gaps.length > 0 ? [`Not ready: ${result.gaps.join(', ')}. See \`benchtop study next\`.`] : [];
  warn(['this packet is only a draft.', ...blockers, ...gaps].join('\n'));
  process.exitCode = 1;
}

export async function fork(folder: string, flags: ProjectFlags & { reason: string }): Promise<void> {
  const { forkStudy } = await import('../../research/studies/fork.ts');
  const request = { destination: path.resolve(folder), reason: flags.reason };
  const record = await inProject(flags, (records) => forkStudy(records, request, whoTypes()));
  printResult(flags, record, ({ destinationRoot }) => destinationRoot);
}

export async function doctor(flags: ProjectFlags): Promise<void> {
  const { diagnose } = await import('../../doctor/doctor.ts');
  const diagnosis = await diagnose(resolveLocations(flags), childEnvironment(process.env));
  const capabilities = capabilitiesOf(diagnosis);
  const rows = capabilities.flatMap(({ name, state, because }) => [
    [state, name],
    ...diagnosis.checks
      .filter(({ id }) => because.includes(id))
      .map(({ title, detail, fix }) => ['', `  ${title}: ${detail}. ${fix}`]),
  ]);
  printResult(flags, { ...diagnosis, capabilities }, () => table(rows));
  if (!diagnosis.ok) process.exitCode = 1;
}
