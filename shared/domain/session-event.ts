import { z } from 'zod';
import { Permit } from './approval-rule.ts';
import { Attachment } from './attachment.ts';
import { Id, ProblemReportSchema, ProjectPath, Timestamp } from './common.ts';
import { Answers, Question } from './question.ts';
import { Layer } from './memory.ts';
import { Sender } from './sender.ts';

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
  /** Where the command runs, if the agent says. */
  cwd: z.string().optional(),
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
  /** The answers that can be given. */
  decisions: z.array(Decision),
  /** What `always` would allow from now on. */
  permits: z.array(Permit).optional(),
  fromSubagent: z.boolean(),
});
export type ApprovalRequest = z.infer<typeof ApprovalRequest>;

/**
 * Four need no person: `unattended` was allowed inside the sandbox, `rule` by a saved rule, `full` because approvals
 * are off, and `refused` was beyond what a plan or an unattended turn may do. `expired` outlived its agent.
 */
export const ApprovalOutcome = z.enum([
  ...Decision.options,
  'unattended',
  'rule',
  'full',
  'refused',
  'cancelled',
  'expired',
]);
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

const TextEvent = z.object({
  type: z.literal('text'),
  channel: z.enum(['answer', 'reasoning']),
  delta: z.string(),
});

/** Only the fields that changed. */
const ToolEvent = z.object({ type: z.literal('tool'), call: ToolCall.partial().required({ id: true }) });

export const WorkEvent = z.discriminatedUnion('type', [TextEvent, ToolEvent]);
export type WorkEvent = z.infer<typeof WorkEvent>;

export const WorkState = z.enum(['running', 'completed', 'failed', 'cancelled']);
export type WorkState = z.infer<typeof WorkState>;

export const TurnEvent = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('turn_started'),
    text: z.string(),
    /** Null until the agent has said which is its default. */
    model: z.string().nullable(),
    agent: z.string().optional(),
    mode: z.string().optional(),
    attachments: z.array(Attachment).optional(),
    /** The text is a command that a person ran, with no agent. */
    shell: z.boolean().optional(),
    from: Sender.optional(),
    specialist: z.string().optional(),
    /** A hash of all that the user had set up for the agent. */
    outfit: z.string().optional(),
    /** The revision of each skill that was enabled, by name. */
    skills: z.record(z.string(), z.string()).optional(),
  }),
  /** The agent could not be restarted, and has what it had before. */
  z.object({ type: z.literal('outfit_kept'), outfit: z.string(), skills: z.record(z.string(), z.string()) }),
  z.object({ type: z.literal('model_chosen'), model: z.string() }),
  TextEvent,
  ToolEvent,
  /** Only the fields that changed. */
  z.object({
    type: z.literal('subagent'),
    id: z.string(),
    title: z.string().optional(),
    state: WorkState.optional(),
  }),
  z.object({ type: z.literal('subagent_worked'), id: z.string(), event: WorkEvent }),
  z.object({ type: z.literal('compaction'), id: z.string(), state: WorkState }),
  z.object({ type: z.literal('question_asked'), question: Question }),
  z.object({ type: z.literal('question_settled'), id: Id, answers: Answers.nullable() }),
  /** The first hundred files that changed during the turn, and that no run, edit or save accounts for. */
  z.object({ type: z.literal('files_changed'), paths: z.array(ProjectPath) }),
  z.object({ type: z.literal('remembered'), layer: Layer, note: z.string(), projectId: Id }),
  z.object({ type: z.literal('plan'), entries: z.array(PlanEntry) }),
  z.object({ type: z.literal('approval_requested'), request: ApprovalRequest }),
  z.object({ type: z.literal('approval_settled'), id: Id, outcome: ApprovalOutcome }),
  z.object({ type: z.literal('run_recorded'), run: TurnRun }),
  z.object({ type: z.literal('notice'), problem: ProblemReportSchema }),
  z.object({ type: z.literal('usage'), usage: Usage }),
  z.object({ type: z.literal('turn_ended'), outcome: TurnOutcome, problem: ProblemReportSchema.nullable() }),
]);
export type TurnEvent = z.infer<typeof TurnEvent>;

const Stamp = z.object({ seq: z.int(), time: Timestamp, turn: Id });

/** One line of a transcript. `seq` counts from 1, with no gaps. */
export type SessionEvent = z.infer<typeof Stamp> & TurnEvent;
// An intersection would say the same, but parses each event twice and merges the two.
export const SessionEvent = z.discriminatedUnion(
  'type',
  TurnEvent.options.map((event) => Stamp.extend(event.shape)) as never,
) as z.ZodType<SessionEvent, SessionEvent>;
