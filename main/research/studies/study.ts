import type { Maker, ResearchRecord } from '../../../shared/domain/research.ts';
import type { Audit, Dashboard, HandOver, StudyStatus, StudyTerms } from '../../../shared/domain/study.ts';
import { Problem } from '../../../shared/problems/problem.ts';
import { writablePlace } from '../../files/places.ts';
import type { ProjectRecords } from '../../provenance/store/project-records.ts';
import { verifyChains } from '../../provenance/verify.ts';
import { recordVersions } from '../../provenance/versions.ts';
import { writeText } from '../../store/text.ts';
import { checkStudyFolder, writeView } from '../made-files.ts';
import { asMarkdown, asPage, heading, paragraph } from '../outline.ts';
import { ResearchRecords } from '../records/research-records.ts';
import { auditOf } from './audit/audit.ts';
import { writeTemplates } from './prose.ts';
import { gapsOf, statusOf } from './stages.ts';
import { AUDIT_FILE, DRAFT_ENDING, PACKETS, surveyProject, surveyStudy } from './survey.ts';
import { auditBlocks, nextBlocks, opening, stageBlocks } from './views/parts.ts';
import { resumeBlocks } from './views/resume.ts';
import { type Appraisal, isBlocked, wholeStudy } from './views/whole.ts';

const MAX_SHOWN_NOTES = 500;

export function findStudy(records: ProjectRecords): ResearchRecord<'study'> | undefined {
  return new ResearchRecords(records).current({ kinds: ['study'] })[0];
}

export function startStudy(records: ProjectRecords, terms: StudyTerms, by: Maker): Promise<StudyStatus> {
  const earlier = findStudy(records);
  if (earlier) throw new Problem('studyExists', { title: earlier.title });
  return setStudy(records, terms, by);
}

/** Starts the study, or corrects it. So a lowered profile, or a stage that was left out, stays on record. */
export async function setStudy(
  records: ProjectRecords,
  terms: Partial<StudyTerms> & { notes?: string },
  by: Maker,
): Promise<StudyStatus> {
  checkStudyFolder(records.root);
  const research = new ResearchRecords(records);
  const earlier = findStudy(records);
  if (earlier) research.correct('study', earlier.id, terms, by);
  else research.add('study', terms as StudyTerms, by);
  writeTemplates(records.root);
  return await writeStatus(records);
}

export async function readStatus(records: ProjectRecords): Promise<StudyStatus> {
  return statusOf(await surveyStudy(records));
}

export async function writeStatus(records: ProjectRecords, known?: StudyStatus): Promise<StudyStatus> {
  const status = known ?? (await readStatus(records));
  const blocks = [...opening(status), ...stageBlocks(status), ...nextBlocks(status)];
  await writeView(records, 'STATUS.md', asMarkdown(blocks));
  return status;
}

async function appraise(records: ProjectRecords): Promise<Appraisal> {
  const survey = await surveyStudy(records);
  const chains = verifyChains(records.root);
  const time = new Date().toISOString();
  return { survey, chains, time, status: statusOf(survey), audit: await auditOf(survey, chains) };
}

/** The same appraisal, once some files that it counts are there. */
function withFiles(appraisal: Appraisal, files: Partial<Appraisal['survey']>): Appraisal {
  const survey = { ...appraisal.survey, ...files };
  return { ...appraisal, survey, status: statusOf(survey) };
}

async function audited(records: ProjectRecords): Promise<Appraisal> {
  const appraisal = await appraise(records);
  const { status, time, audit } = appraisal;
  const blocks = [heading(1, `Audit: ${status.title}`), paragraph(`At ${time}.`), ...auditBlocks(audit)];
  await writeView(records, AUDIT_FILE, asMarkdown(blocks));
  return withFiles(appraisal, { isAudited: true });
}

export async function auditStudy(records: ProjectRecords): Promise<Audit> {
  const { audit, status } = await audited(records);
  await writeStatus(records, status);
  return audit;
}

export async function writePortal(records: ProjectRecords, known?: Appraisal): Promise<{ path: string }> {
  const appraisal = known ?? (await appraise(records));
  return {
    path: await writeView(
      records,
      'PORTAL.html',
      await asPage(appraisal.status.title, wholeStudy(appraisal)),
    ),
  };
}

export async function writeResume(
  records: ProjectRecords,
  known?: Appraisal,
): Promise<{ path: string; text: string }> {
  const text = asMarkdown(resumeBlocks(known ?? (await appraise(records))));
  return { path: await writeView(records, 'RESUME.md', text), text };
}

/** Audits afresh, and writes a packet whatever it finds. The packet's own hash goes into the ledger. */
export async function handOff(records: ProjectRecords): Promise<HandOver> {
  const before = await audited(records);
  const draft = isBlocked(before);
  const packet = `${PACKETS}/packet-${before.time.replaceAll(/[-:.]/g, '')}${draft ? DRAFT_ENDING : '.md'}`;
  const appraisal = withFiles(before, { packets: [packet, ...before.survey.packets] });
  writeText(writablePlace(records.root, packet), asMarkdown(wholeStudy(appraisal)));
  await recordVersions(records, [packet], 'save');
  await writeStatus(records, appraisal.status);
  await writeResume(records, appraisal);
  await writePortal(records, appraisal);
  return { ...appraisal.audit, ok: !draft, packet, draft, gaps: gapsOf(appraisal.status) };
}

/** It writes nothing, and needs no study: compute waits for approval, and a loop runs, without one. */
export async function dashboardOf(records: ProjectRecords): Promise<Dashboard> {
  const survey = await surveyProject(records);
  const { study, holdings, experiments, compute, artifacts, loops, packets } = survey;
  const audit = await auditOf(survey);
  const shown = audit.counts.critical + audit.counts.major + MAX_SHOWN_NOTES;
  const kinds = Map.groupBy(holdings.current(), ({ kind }) => kind);
  return {
    status: study ? statusOf({ ...survey, study }) : null,
    audit: { ...audit, findings: audit.findings.slice(0, shown) },
    experiments,
    compute: compute.map(({ plan, approval, results }) => ({ plan, approval, results })),
    artifacts,
    loop: loops.at(-1) ?? null,
    counts: Object.fromEntries(kinds.entries().map(([kind, { length }]) => [kind, length])),
    packets,
  };
}
