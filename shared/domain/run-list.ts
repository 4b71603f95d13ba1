import { z } from 'zod';
import { Id, ProjectPath, Timestamp } from './common.ts';
import { Run, RunStatus } from './run.ts';

export const MAX_RUNS_IN_PAGE = 500;
export const DEFAULT_RUNS_IN_PAGE = 50;

export const ListedStatus = z.enum([...RunStatus.options, 'running']);

export const RunQuery = z.object({
  /** Words that must all occur in the id, the command or an output's path. */
  search: z.string().max(500).optional(),
  status: ListedStatus.optional(),
  machine: z.string().optional(),
  session: Id.optional(),
  /** Include runs that wrote nothing. Asking for failed or interrupted runs does too. */
  all: z.boolean().optional(),
  limit: z.int().min(1).max(MAX_RUNS_IN_PAGE).optional(),
  /** The `next` of the page before. */
  cursor: z.string().max(200).optional(),
});
export type RunQuery = z.infer<typeof RunQuery>;

export const RunSummary = Run.pick({
  id: true,
  command: true,
  startedAt: true,
  exitCode: true,
  actor: true,
}).extend({
  status: ListedStatus,
  endedAt: Timestamp.nullable(),
  machine: z.string(),
  /** The first few. */
  outputs: z.array(ProjectPath),
  outputCount: z.int(),
});
export type RunSummary = z.infer<typeof RunSummary>;

const Facet = z.array(z.object({ value: z.string(), count: z.int() }));

export const RunPage = z.object({
  /** Newest first. The first page starts with those that are running. */
  runs: z.array(RunSummary),
  next: z.string().nullable(),
  total: z.int(),
  /** How many more would match with `all`. */
  hidden: z.int(),
  /** Each counts what matches every filter but its own. */
  facets: z.object({ status: Facet, machine: Facet, session: Facet }),
});
export type RunPage = z.infer<typeof RunPage>;
