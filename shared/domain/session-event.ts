import { z } from 'zod';
import { Id, ProblemReportSchema, ProjectPath, Timestamp } from './common.ts';

/** `path` is relative to the project, or absolute for a file outside it. `patch` holds unified-diff hunks. */
export const FileChange = z.object({
  path: z.string(),
  patch: z.string(),
  added: z.int(),
  removed: z.int(),
});
export type FileChange = z.infer<typeof FileChange>;

export const ToolKind = z.enum([
  'read',
  'edit',
  'delete',
  'move',
  'search',
  'execute',
  'think',
  'fetch',
  'other',
]);
export type ToolKind = z.infer<typeof ToolKind>;

export const ToolCall = z.object({
  id: z.string(),
  kind: ToolKind,
  title: z.string(),
  status: z.enum(['pending', 'running', 'completed', 'failed', 'cancelled']),
  command: z.string().optional(),
  exitCode: z.int().optional(),
  /** Relative to the project, or absolute for a file outside it. */
  paths: z.array(z.string()).optional(),
  changes: z.array(FileChange).optional(),
  /** The end of what the tool printed. */
  output: z.string().optional(),
  /** The tool's arguments, as JSON text. */
  input: z.string().optional(),
});
export type ToolCall = z.infer<typeof ToolCall>;

export const PlanEntry = z.object({
  text: z.string(),
  status: z.enum(['pending', 'in_progress', 'completed']),
});
export type PlanEntry = z.infer<typeof PlanEntry>;

export const Decision = z.enum(['once', 'always', 'deny']);
export type Decision = z.infer<typeof Decision>;

export const ApprovalRequest = z.object({
  id: Id,
  callId: z.string(),
  kind: ToolKind,
  title: z.string(),
  command: z.string().optional(),
  changes: z.array(FileChange).optional(),
  /** Present when the request is for leave to use these folders, which lie outside the project. */
  outside: z.array(z.string()).optional(),
  /** The answers that the agent offers. */
  decisions: z.array(Decision),
  fromSubagent: z.boolean(),
});
export type ApprovalRequest = z.infer<typeof ApprovalRequest>;

/** `unattended` was approved with no person. `expired` outlived its agent. */
export const ApprovalOutcome = z.enum([...Decision.options, 'unattended', 'cancelled', 'expired']);
export type ApprovalOutcome = z.infer<typeof ApprovalOutcome>;

export const TurnRun = z.object({
  id: Id,
  callId: z.string(),
  command: z.string(),
  exitCode: z.int().nullable(),
  durationMs: z.number(),
  /** The first hundred files that it wrote. */
  outputs: z.array(ProjectPath),
  outputCount: z.int(),
});
export type TurnRun = z.infer<typeof TurnRun>;

export const Usage = z.object({
  contextUsed: z.int(),
  contextSize: z.int(),
  /** For the whole session so far. */
  cost: z.object({ amount: z.number(), currency: z.string() }).nullable(),
});
export type Usage = z.infer<typeof Usage>;

/** `declined` is a turn that the agent ended because a person denied its request. */
export const TurnOutcome = z.enum(['done', 'stopped', 'declined', 'failed']);
export type TurnOutcome = z.infer<typeof TurnOutcome>;

export const TurnEvent = z.discriminatedUnion('type', [
  z.object({ type: z.literal('turn_started'), text: z.string(), model: z.string().nullable() }),
  z.object({ type: z.literal('text'), channel: z.enum(['answer', 'reasoning']), delta: z.string() }),
  /** Only the fields that changed. */
  z.object({ type: z.literal('tool'), call: ToolCall.partial().required({ id: true }) }),
  z.object({ type: z.literal('plan'), entries: z.array(PlanEntry) }),
  z.object({ type: z.literal('approval_requested'), request: ApprovalRequest }),
  z.object({ type: z.literal('approval_settled'), id: Id, outcome: ApprovalOutcome }),
  z.object({ type: z.literal('run_recorded'), run: TurnRun }),
  z.object({ type: z.literal('notice'), problem: ProblemReportSchema }),
  z.object({ type: z.literal('usage'), usage: Usage }),
  z.object({ type: z.literal('turn_ended'), outcome: TurnOutcome, problem: ProblemReportSchema.nullable() }),
]);
export type TurnEvent = z.infer<typeof TurnEvent>;

/** One line of a transcript. `seq` counts from 1, with no gaps. */
export const SessionEvent = z.intersection(z.object({ seq: z.int(), time: Timestamp, turn: Id }), TurnEvent);
export type SessionEvent = z.infer<typeof SessionEvent>;
