import { z } from 'zod';
import { Id, ProblemReportSchema, ProjectPath, Sha256, Timestamp } from './common.ts';

/** How an edge is known: seen by an observer, stated by the caller, or deduced. */
export const Evidence = z.enum(['observed', 'declared', 'inferred']);
export type Evidence = z.infer<typeof Evidence>;

export const Observer = z.enum(['strace', 'python', 'folder', 'arguments']);
export type Observer = z.infer<typeof Observer>;

/** The conversation turn on whose behalf something was done. */
export const Actor = z.object({
  session: Id,
  turn: Id,
  agent: z.string(),
  model: z.string().nullable(),
});
export type Actor = z.infer<typeof Actor>;

const Edge = z.object({ path: ProjectPath, sha256: Sha256, size: z.int(), evidence: Evidence });

export const RunInput = Edge.extend({ role: z.enum(['code', 'data']) });
export type RunInput = z.infer<typeof RunInput>;

/** `ambiguous` marks a write that another run, going on at the same time, could have made. */
export const RunOutput = Edge.extend({ ambiguous: z.boolean() });
export type RunOutput = z.infer<typeof RunOutput>;

export const Run = z.object({
  id: Id,
  /** As a person would type it into a shell. */
  command: z.string(),
  folder: ProjectPath,
  startedAt: Timestamp,
  endedAt: Timestamp,
  /** Null when the command was killed, or its end was not seen. */
  exitCode: z.int().nullable(),
  status: z.enum(['ok', 'failed', 'interrupted']),
  actor: Actor.nullable(),
  inputs: z.array(RunInput),
  outputs: z.array(RunOutput),
  observers: z.array(Observer),
  /** What the recorder could not see, and why. */
  blindSpots: z.array(ProblemReportSchema),
});
export type Run = z.infer<typeof Run>;
