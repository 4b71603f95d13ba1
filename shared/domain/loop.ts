import { z } from 'zod';
import { Id, Sha256, Timestamp } from './common.ts';

const MAX_GATES = 20;
const MAX_ITERATIONS = 1000;
const DAY_SECONDS = 86_400;

const Name = z.string().trim().min(1).max(100);
const Text = z.string().trim().min(1).max(4000);
const Capabilities = z.array(Name).max(100).default([]);
const Score = z.number().min(0).max(1);

export const Gate = z.object({
  name: Name,
  check: z.enum(['command', 'review', 'reproduce', 'reported']).describe('Benchtop runs all but `reported`'),
  target: Text.describe('The command, the file, or what must be true'),
});
export type Gate = z.infer<typeof Gate>;

export const LoopContract = z.object({
  objective: Text,
  gates: z
    .array(Gate)
    .min(1, 'a loop needs a gate')
    .max(MAX_GATES)
    .refine((gates) => new Set(gates.map(({ name }) => name)).size === gates.length, 'two have one name'),
  maxIterations: z.int().min(1).max(MAX_ITERATIONS).default(8),
  stallLimit: z.int().min(1).max(MAX_ITERATIONS).default(2),
  minProgress: Score.default(0.01),
  budget: z.number().positive().optional().describe('In the unit of the costs that are traced'),
  capabilities: Capabilities.describe('What its plans may use, such as network. A person approves them'),
  gateSeconds: z.int().min(1).max(DAY_SECONDS).default(1800),
});
export type LoopContract = z.infer<typeof LoopContract>;

export const LoopPlan = z.object({ action: Text, capabilities: Capabilities });
export const LoopTrace = z.object({ summary: Text, cost: z.number().min(0).default(0) });
export const LoopDecision = z.object({
  decision: z.enum(['succeed', 'continue', 'stop']),
  reason: Text.optional(),
  nextAction: Text.optional().describe('Needed to continue'),
});

export const GateReport = z.object({
  gate: Name,
  passed: z.boolean(),
  evidence: Text,
  score: Score.optional().describe('How near a failing gate came, from 0 to 1'),
});
export type GateReport = z.infer<typeof GateReport>;

export const GateVerdict = GateReport.extend({
  score: Score,
  run: Id.optional().describe('Of a command'),
  sha256: Sha256.optional().describe('Of the file that was reviewed or reproduced'),
});
export type GateVerdict = z.infer<typeof GateVerdict>;

const Step = { loop: Id, iteration: z.int().min(1) };

/** A loop's lines in the ledger. None can be corrected. */
export const LOOP_FIELDS = {
  loop: LoopContract.extend({ seal: z.string().describe('Shows one machine that the gates are its own') }),
  loopPlan: LoopPlan.extend(Step),
  loopTrace: LoopTrace.extend({ ...Step, runs: z.array(Id) }),
  loopEvaluation: GateVerdict.extend(Step),
  loopDecision: LoopDecision.extend(Step),
} as const;

export const LoopIteration = z.object({
  number: z.int(),
  plan: LoopPlan.extend({ time: Timestamp }).nullable(),
  traces: z.array(LoopTrace.extend({ runs: z.array(Id) })),
  verdicts: z.array(GateVerdict).describe('The latest of each gate that was evaluated'),
  progress: Score.describe("The mean of the gates' scores"),
  decision: LoopDecision.nullable(),
});
export type LoopIteration = z.infer<typeof LoopIteration>;

export const Loop = LoopContract.extend({
  id: Id,
  state: z.enum(['running', 'succeeded', 'stopped']),
  phase: z.enum(['plan', 'trace', 'evaluate', 'decide']).nullable().describe('What is due'),
  iteration: z.int(),
  iterations: z.array(LoopIteration),
  spent: z.number(),
  stalls: z.int().describe('Evaluated iterations in a row that gained too little'),
  next: z.string(),
});
export type Loop = z.infer<typeof Loop>;
