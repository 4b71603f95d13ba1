import { z } from 'zod';
import { Id, ProblemReportSchema, ProjectPath, Sha256, Timestamp } from './common.ts';
import { recordSchema } from './research.ts';

export const DEFAULT_ITERATIONS = 10;
export const MAX_ITERATIONS = 100;
export const DEFAULT_HOURS = 12;
export const MAX_HOURS = 336;
const MAX_QUESTION_LENGTH = 4000;
export const MAX_FEEDBACK_LENGTH = 2000;
const MAX_DATA_FILES = 100;

export const InvestigationState = z.enum([
  'queued',
  'running',
  'awaiting_feedback',
  'writing_report',
  'completed',
  'failed',
  'cancelled',
]);
export type InvestigationState = z.infer<typeof InvestigationState>;

export const StopReason = z.enum([
  'answered',
  'stalled',
  'iterations',
  'asked',
  'time',
  'budget',
  'dailyBudget',
  'providerBudget',
]);
export type StopReason = z.infer<typeof StopReason>;

/** What a person asks for. */
export const Commission = z.object({
  question: z.string().trim().min(1, 'the question is empty').max(MAX_QUESTION_LENGTH),
  data: z
    .array(ProjectPath.min(1))
    .max(MAX_DATA_FILES)
    .default([])
    .describe('Files or folders. None for literature only'),
  agent: z.string().max(80).optional(),
  account: z.string().max(80).optional(),
  model: z.string().max(500).optional(),
  effort: z.string().max(80).optional(),
  maxIterations: z.int().min(1).max(MAX_ITERATIONS).default(DEFAULT_ITERATIONS),
  budget: z.number().positive().nullable().default(null).describe('In US dollars'),
  hours: z.number().positive().max(MAX_HOURS).default(DEFAULT_HOURS).describe("Of the agent's working time"),
  mode: z.enum(['autonomous', 'coinvestigate']).default('autonomous'),
  network: z.boolean().default(false).describe('Let its commands go online'),
  confirmed: z.boolean().default(false).describe('Go ahead with the plan, without showing it first'),
});
export type Commission = z.infer<typeof Commission>;

const TurnPlace = z.object({ sessionId: Id, turnId: Id });
export type TurnPlace = z.infer<typeof TurnPlace>;

export const Iteration = z.object({
  number: z.int(),
  /** One that is `stopped` or `failed` goes on under its number, with what it had recorded. */
  state: z.enum(['running', 'done', 'stopped', 'failed']),
  headline: z.string(),
  summary: z.string(),
  isSummarised: z.boolean().describe("False where the summary is only the agent's last words"),
  isAnswered: z.boolean().describe('The agent holds the question to be answered'),
  madeProgress: z.boolean(),
  turns: z.array(TurnPlace),
  interruptions: z.int().describe('Times that the host died during it'),
  refusals: z.array(ProblemReportSchema).describe('The last of what the agent was not allowed to record'),
  notices: z.array(ProblemReportSchema),
  startedAt: Timestamp,
  endedAt: Timestamp.nullable(),
});
export type Iteration = z.infer<typeof Iteration>;

const Feedback = z.object({
  text: z.string(),
  time: Timestamp,
  afterIteration: z.int().describe('How many had begun'),
  isHeard: z.boolean(),
});

const Passage = z.string().trim().min(1).max(4000);
const Points = z.array(z.string().trim().min(1).max(1000)).max(20);

/** The part of the report that the agent writes. The rest is made from the records. */
export const Narrative = z.object({
  answer: Passage.describe('A short answer to the question'),
  interpretation: Passage,
  limitations: Points,
  followUps: Points.describe('Experiments that could overturn or extend the answer'),
  unresolved: Points.default([]),
});
export type Narrative = z.infer<typeof Narrative>;

export const Investigation = Commission.extend({
  id: Id,
  agent: z.string(),
  provider: z.string().describe('Whose budget it spends'),
  title: z.string(),
  folder: ProjectPath.describe('For its code, figures and report'),
  state: InvestigationState,
  status: z.string().describe("The agent's own line on what it is doing"),
  plan: z.string().nullable(),
  iterations: z.array(Iteration),
  feedback: z.array(Feedback),
  continuesAt: Timestamp.nullable().describe('When a pause for feedback ends by itself'),
  spent: z.number().nullable().describe('In US dollars. Null while the agent has reported no cost'),
  workedMs: z.number(),
  currentTurn: TurnPlace.nullable(),
  isFinishing: z.boolean().describe('A person has asked for the report'),
  stopReason: StopReason.nullable(),
  narrative: Narrative.nullable(),
  report: ProjectPath.nullable(),
  pdf: ProjectPath.nullable(),
  unresolved: z.array(z.string()),
  notes: z.array(ProblemReportSchema),
  problem: ProblemReportSchema.nullable().describe('Why it failed'),
  createdAt: Timestamp,
});
export type Investigation = z.infer<typeof Investigation>;

export const InvestigationSummary = Investigation.pick({
  id: true,
  title: true,
  question: true,
  state: true,
  report: true,
  maxIterations: true,
  createdAt: true,
}).extend({ iterationCount: z.int() });
export type InvestigationSummary = z.infer<typeof InvestigationSummary>;

/** Such as H1 or F2: a record's place among those of its kind in one investigation. */
const Labelled = z.object({ label: z.string() });

export const Hypothesis = z.intersection(recordSchema('hypothesis'), Labelled);
export type Hypothesis = z.infer<typeof Hypothesis>;

export const Finding = z.intersection(recordSchema('finding'), Labelled);
export type Finding = z.infer<typeof Finding>;

export const GradedTest = z.intersection(
  recordSchema('test'),
  Labelled.extend({
    qValue: z.number().describe('Benjamini–Hochberg, across every test of the investigation'),
    standing: z.enum(['confirmatory', 'exploratory']),
    planned: z
      .object({ test: z.string(), threshold: z.string() })
      .optional()
      .describe('What a confirmatory test had committed to'),
  }),
);
export type GradedTest = z.infer<typeof GradedTest>;

export const InvestigationView = Investigation.extend({
  hypotheses: z.array(Hypothesis),
  findings: z.array(Finding),
  tests: z.array(GradedTest),
  sources: z.array(recordSchema('source')).describe('Those that its findings quote'),
});
export type InvestigationView = z.infer<typeof InvestigationView>;

/** What an iteration did, from its transcript. */
export const IterationWork = z.object({
  runs: z.array(
    z.object({
      id: Id,
      command: z.string(),
      exitCode: z.int().nullable(),
      outputs: z.array(z.object({ path: ProjectPath, sha256: Sha256 })),
    }),
  ),
  searches: z.array(z.string()),
});
export type IterationWork = z.infer<typeof IterationWork>;

export function isOver({ state }: Pick<Investigation, 'state'>): boolean {
  return state === 'completed' || state === 'failed' || state === 'cancelled';
}

export function awaitsConfirmation({
  state,
  confirmed,
}: Pick<Investigation, 'state' | 'confirmed'>): boolean {
  return state === 'awaiting_feedback' && !confirmed;
}

/** Three significant digits, as a p-value or a q-value is printed. */
export function formatProbability(value: number): string {
  return value > 0 && value < 0.001 ? value.toExponential(2) : String(Number(value.toPrecision(3)));
}
