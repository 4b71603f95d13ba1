import { z } from 'zod';
import { Id, ProjectPath, Sha256, Timestamp } from './common.ts';
import { CitationKey } from './library.ts';
import { LOOP_FIELDS } from './loop.ts';
import { Actor } from './run.ts';
import { SOURCE_TYPES } from './study-forms.ts';
import { PROFILES, STAGES } from './study-profiles.ts';

const MAX_LINKS = 200;

const Line = z.string().trim().min(1).max(2000);
const Prose = z.string().trim().min(1).max(20_000);
const Ids = z.array(Id).max(MAX_LINKS).default([]);
const Paths = z.array(ProjectPath.min(1)).max(MAX_LINKS).default([]);

const DataClass = z.enum(['public', 'internal', 'restricted', 'unknown']);

const ClaimStatus = z.enum(['observed', 'derived', 'conflicted', 'hypothesis', 'unsupported']);
export const HypothesisStatus = z.enum(['pending', 'testing', 'supported', 'rejected']);
export type HypothesisStatus = z.infer<typeof HypothesisStatus>;

const Dataset = z.object({
  description: Prose,
  identity: Line.optional().describe('A checksum, an accession or a version that fixes its content'),
  license: Line.optional(),
  accessClass: DataClass.default('unknown'),
});

/** What each kind of record holds. Environments, and what runs did, are in the run ledger. */
export const RESEARCH_FIELDS = {
  study: z.object({
    title: Line,
    question: Prose,
    status: Line.default('active'),
    profile: z.enum(PROFILES).default('standard'),
    notRequested: z.array(z.enum(STAGES)).default([]),
  }),
  source: z.object({
    title: Line,
    location: Line.describe('An address, a path, or an identifier'),
    libraryKey: CitationKey.optional().describe("Its entry in the project's library, which has the rest"),
    authors: z.array(Line).max(MAX_LINKS).default([]),
    year: z.int().optional(),
    doi: Line.optional(),
    version: Line.optional(),
    license: Line.optional(),
    sha256: Sha256.optional(),
    type: z.enum(SOURCE_TYPES).default('unknown'),
    evidenceLevel: z.enum(['high', 'medium', 'low', 'unknown']).default('unknown'),
    reviewStatus: z.enum(['peer-reviewed', 'preprint', 'not-applicable', 'unknown']).default('unknown'),
    accessStatus: z
      .enum(['full', 'abstract-only', 'metadata-only', 'unavailable', 'unknown'])
      .default('unknown'),
    correctionStatus: z.enum(['none-found', 'corrected', 'retracted', 'unknown']).default('unknown'),
  }),
  search: z.object({
    query: Line,
    database: Line,
    reason: Prose,
    filters: Line.optional(),
    selected: Ids.describe('Sources'),
    rejected: Ids.describe('Sources'),
    nextSearch: Line.optional(),
    snapshot: Id.optional().describe('The stored literature search, with its replies'),
  }),
  paperCard: z.object({
    source: Id,
    question: Prose,
    method: Prose,
    design: Prose.optional(),
    populationOrSystem: Prose.optional(),
    sampleSize: Line.optional(),
    outcomes: Prose.optional(),
    effect: Prose.optional(),
    uncertainty: Prose.optional(),
    limitations: Prose.optional(),
    dataAndCode: Prose.optional(),
    claimLocations: z.array(Line).max(MAX_LINKS).default([]),
  }),
  claim: z.object({
    text: Prose,
    status: ClaimStatus,
    sources: Ids,
    experiments: Ids.describe('Experiment plans or results, findings, tests, or runs'),
  }),
  sourceDataset: Dataset.extend({
    location: Line.describe('An address, or a path in the project'),
    version: Line.optional(),
  }),
  derivedDataset: Dataset.extend({
    parents: z.array(Id).min(1).max(MAX_LINKS).describe('Datasets'),
    transformation: Prose,
    command: Prose,
    location: Line.optional(),
  }),
  experimentPlan: z.object({
    objective: Prose,
    testOracle: Prose.describe('What decides the outcome, such as a statistical test'),
    acceptanceThreshold: Line,
    hypothesis: Id.optional(),
    command: Prose.optional(),
    inputs: Paths,
    datasets: Ids,
    parameters: z.record(Line, Line).default({}),
    seeds: z.array(z.int()).max(MAX_LINKS).default([]),
  }),
  /** The verdict on a plan. The exit code and the outputs are those of its run. */
  experimentResult: z.object({
    plan: Id,
    status: z.enum(['passed', 'failed', 'error', 'inconclusive']),
    run: Id.optional(),
  }),
  computePlan: z.object({
    backend: z.enum(['local', 'ssh', 'slurm', 'modal', 'other']),
    target: Line,
    command: Prose,
    timeLimit: Line,
    stopCondition: Line,
    outputLocation: Line,
    resources: Line.optional(),
    dataClass: DataClass.default('unknown'),
    costLimit: Line.optional(),
    requiresApproval: z
      .boolean()
      .optional()
      .describe('By default, unless it is local and the data is not restricted'),
  }),
  approval: z.object({
    plan: Id.describe('A compute plan, as it stands now'),
    approvedBy: Line,
    scope: Prose,
    expires: Timestamp.optional(),
  }),
  computeResult: z.object({
    plan: Id,
    status: z.enum(['completed', 'failed', 'cancelled', 'timeout', 'unknown']),
    run: Id.optional(),
    exitCode: z.int().optional(),
    jobId: Line.optional(),
    logs: Paths,
    outputs: Paths,
  }),
  /** One version of a file. Its command, inputs and environment are those of the run that made it. */
  artifact: z.object({
    path: ProjectPath.min(1),
    type: Line.default('file'),
    sha256: Sha256,
    bytes: z.int(),
    withdrawn: Prose.optional().describe('Why it is no longer part of the study'),
  }),
  fork: z.object({
    sourceRoot: Line,
    destinationRoot: Line,
    sourceStudy: Id.describe('In the source project'),
    reason: Prose,
  }),
  hypothesis: z.object({
    statement: Prose,
    status: HypothesisStatus.default('pending'),
    reason: Prose.optional().describe('For its status'),
  }),
  finding: z.object({
    title: Line,
    evidence: Prose,
    interpretation: Prose,
    hypotheses: Ids,
    runs: Ids,
    tests: Ids,
    figures: z
      .array(z.object({ path: ProjectPath, sha256: Sha256 }))
      .max(MAX_LINKS)
      .default([]),
    quotes: z
      .array(z.object({ source: Id, text: Prose }))
      .max(MAX_LINKS)
      .default([]),
  }),
  test: z.object({
    name: Line.describe('Which test, and of what'),
    pValue: z.number().min(0).max(1),
    run: Id,
    statistic: Line.optional(),
    hypothesis: Id.optional(),
    plan: Id.optional().describe('The experiment plan that it carries out'),
  }),
  ...LOOP_FIELDS,
} as const;

export type ResearchKind = keyof typeof RESEARCH_FIELDS;
export const RESEARCH_KINDS = Object.keys(RESEARCH_FIELDS) as ResearchKind[];

/** An agent that works outside Benchtop's sessions, as through `benchtop mcp`, has no session. */
export const Maker = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('person'), name: z.string().optional() }),
  Actor.partial().extend({ kind: z.literal('agent') }),
]);
export type Maker = z.infer<typeof Maker>;

/** What a record of any kind may be given. */
export const Remarks = z.object({
  notes: Prose.optional(),
  investigation: Id.optional(),
  iteration: z.int().min(0).optional(),
});

const Heading = Remarks.extend({
  id: Id.describe('Stays the same through corrections'),
  revision: Id,
  supersedes: Id.nullable().describe('The revision that this one corrects'),
  by: Maker,
  time: Timestamp.describe(
    "When this revision entered the ledger, by the ledger's clock, which never goes back",
  ),
  createdAt: Timestamp.describe('When the first revision did'),
  hash: Sha256.describe('Of its line in the ledger, which covers every line before it'),
});

type Fields<Kind extends ResearchKind> = (typeof RESEARCH_FIELDS)[Kind];

export type ResearchRecord<Kind extends ResearchKind = ResearchKind> = {
  [Each in Kind]: { kind: Each } & z.output<typeof Heading> & z.output<Fields<Each>>;
}[Kind];

/** What a caller gives to make a record. */
export type ResearchDraft<Kind extends ResearchKind> = z.input<Fields<Kind>> & z.input<typeof Remarks>;

export function recordSchema<Kind extends ResearchKind>(kind: Kind): z.ZodType<ResearchRecord<Kind>> {
  const schema = Heading.extend({ kind: z.literal(kind), ...RESEARCH_FIELDS[kind].shape });
  return schema as unknown as z.ZodType<ResearchRecord<Kind>>;
}

export function needsApproval({
  requiresApproval,
  backend,
  dataClass,
}: Pick<ResearchRecord<'computePlan'>, 'requiresApproval' | 'backend' | 'dataClass'>): boolean {
  return requiresApproval ?? (backend !== 'local' || dataClass === 'restricted');
}
