import { z } from 'zod';
import { Id, ProjectPath, Sha256, Timestamp } from './common.ts';
import { Loop } from './loop.ts';
import { ProjectName } from './project.ts';
import { Verdict } from './reproduction.ts';
import { PROFILES, STAGES } from './study-profiles.ts';

export const STUDY_FOLDER = 'study';
export const PROSE_FILES = ['QUESTION', 'PLAN', 'GOVERNANCE', 'LAB_NOTES', 'REVIEW'] as const;
export type ProseFile = (typeof PROSE_FILES)[number];

export function studyFile(name: string): string {
  return `${STUDY_FOLDER}/${name}`;
}

export const COVERAGE_CAVEAT = 'Coverage counts what is on record, and says nothing of scientific quality.';

export const StudyTerms = z.object({
  title: z.string().trim().min(1).max(2000),
  question: z.string().trim().min(1).max(20_000),
  profile: z.enum(PROFILES).optional().describe('Standard by default'),
  notRequested: z.array(z.enum(STAGES)).max(STAGES.length).optional().describe('Stages to leave out'),
  status: z.string().trim().min(1).max(2000).optional(),
});
export type StudyTerms = z.infer<typeof StudyTerms>;

export const ForkTerms = z.object({
  name: ProjectName.describe('Of the new project, in the workspace'),
  reason: z.string().trim().min(1).max(20_000),
});
export type ForkTerms = z.infer<typeof ForkTerms>;

export const StageStanding = z.object({
  name: z.enum(STAGES),
  required: z.boolean(),
  state: z.enum(['not-started', 'in-progress', 'ready', 'not-requested']),
  action: z.string().nullable().describe('What would make it ready'),
});
export type StageStanding = z.infer<typeof StageStanding>;

export const StudyStatus = StudyTerms.required().extend({
  id: Id,
  stages: z.array(StageStanding),
  coverage: z.object({ ready: z.int(), required: z.int() }),
  next: z.array(z.object({ stage: z.enum(STAGES), action: z.string() })),
});
export type StudyStatus = z.infer<typeof StudyStatus>;

/** From worst to least. All but a note block a hand-off. */
const AuditSeverity = z.enum(['critical', 'major', 'note']);

export const AuditFinding = z.object({
  check: z.string(),
  severity: AuditSeverity,
  subject: z.string().describe("A record's id, or a path"),
  evidence: z.string(),
  remedy: z.string(),
});
export type AuditFinding = z.infer<typeof AuditFinding>;

export const Audit = z.object({
  ok: z.boolean(),
  counts: z.record(AuditSeverity, z.int()),
  findings: z.array(AuditFinding).describe('The worst first'),
});
export type Audit = z.infer<typeof Audit>;

export const Deviation = z.object({
  field: z.string(),
  planned: z.string(),
  actual: z.string(),
  time: Timestamp,
  run: Id.nullable().describe('The run that departed from the plan. Null where the plan itself was changed'),
  reason: z.string().nullable(),
});
export type Deviation = z.infer<typeof Deviation>;

export const Experiment = z.object({
  id: Id,
  objective: z.string(),
  testOracle: z.string(),
  acceptanceThreshold: z.string(),
  registration: z.enum(['open', 'preregistered', 'data-seen', 'after-the-fact', 'no-run']),
  registered: z.object({ hash: Sha256, time: Timestamp }).describe('The revision that counts as the plan'),
  deviations: z.array(Deviation),
  results: z.array(
    z.object({
      id: Id.nullable().describe('Null for a run of the same command that no result names'),
      status: z.string(),
      run: Id.nullable(),
      command: z.string().nullable(),
      exitCode: z.int().nullable(),
      outputs: z.array(ProjectPath),
    }),
  ),
});
export type Experiment = z.infer<typeof Experiment>;

export const Artifact = z.object({
  path: ProjectPath,
  id: Id.nullable().describe("Null for an output of a result's run, which needs no record"),
  type: z.string(),
  sha256: Sha256,
  bytes: z.int(),
  state: z.enum(['current', 'untracked', 'stale', 'changed', 'missing', 'withdrawn']),
  because: z.array(ProjectPath).describe('Why it is stale'),
  presentSha256: Sha256.nullable(),
  reproduction: Verdict.nullable(),
  run: Id.nullable(),
  command: z.string().nullable(),
  inputs: z.array(ProjectPath),
  environment: z.string().nullable(),
});
export type Artifact = z.infer<typeof Artifact>;

/** A record as people read it. */
export const RecordCard = z.object({
  id: Id,
  revision: Id,
  headline: z.string(),
  status: z.string().nullable(),
  time: Timestamp,
  by: z.string(),
  revisions: z.int(),
  fields: z.record(z.string(), z.string()).describe('Those that have a value, as text'),
  named: z.record(Id, z.string()).describe('The headlines of the records that it names'),
});
export type RecordCard = z.infer<typeof RecordCard>;

export const ComputeStanding = z.object({
  plan: RecordCard,
  approval: z.enum(['not-needed', 'waiting', 'granted']),
  results: z.array(z.string()).describe('Their statuses'),
});
export type ComputeStanding = z.infer<typeof ComputeStanding>;

export const HandOver = Audit.extend({
  packet: ProjectPath,
  draft: z.boolean(),
  gaps: z.array(z.enum(STAGES)).describe('Required stages that are not ready'),
});
export type HandOver = z.infer<typeof HandOver>;

export const Dashboard = z.object({
  status: StudyStatus.nullable().describe('Null until a study is started'),
  audit: Audit,
  experiments: z.array(Experiment),
  compute: z.array(ComputeStanding),
  artifacts: z.array(Artifact),
  loop: Loop.nullable(),
  counts: z.record(z.string(), z.int()).describe('Of the records of each kind'),
  packets: z.array(ProjectPath).describe('The newest first'),
});
export type Dashboard = z.infer<typeof Dashboard>;
