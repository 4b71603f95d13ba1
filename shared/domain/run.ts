import { z } from 'zod';
import { Id, ProblemReportSchema, ProjectPath, Sha256, Timestamp } from './common.ts';
import { RemoteRun } from './job.ts';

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

export const RunInput = Edge.extend({
  role: z.enum(['code', 'data']),
  /** The run only added to the file, as to a log. */
  appended: z.literal(true).optional(),
});
export type RunInput = z.infer<typeof RunInput>;

/** `ambiguous` marks a write that another run, going on at the same time, could have made. */
export const RunOutput = Edge.extend({ ambiguous: z.boolean() });
export type RunOutput = z.infer<typeof RunOutput>;

/** Stands among the endings of names for every subfolder. */
export const SUBFOLDERS = '*/';

/** A folder whose files the run went through, so that a new one would change the result. */
export const FolderInput = z.object({
  path: ProjectPath,
  /** The endings of the names that count, such as `.csv`, or `SUBFOLDERS`. Null when all do. */
  extensions: z.array(z.string()).nullable(),
  /** Of those names. */
  sha256: Sha256,
  evidence: Evidence,
});
export type FolderInput = z.infer<typeof FolderInput>;

export const RunEnvironment = z.object({
  platform: z.string(),
  release: z.string(),
  architecture: z.string(),
  processor: z.string(),
  cores: z.int(),
  memoryBytes: z.number(),
  git: z.object({ revision: z.string(), branch: z.string().nullable() }).nullable(),
  interpreters: z.array(z.object({ name: z.string(), version: z.string(), path: z.string() })),
  /** Those that were loaded, not all that are installed. */
  packages: z.array(z.object({ language: z.string(), name: z.string(), version: z.string() })),
  programs: z.array(z.string()),
});
export type RunEnvironment = z.infer<typeof RunEnvironment>;

/** A run that is a notebook's: one cell, whose source is the command; several recorded cells; or the whole file. */
export const NotebookStep = z.object({
  path: ProjectPath,
  kernel: z.string(),
  language: z.string(),
  /** Names one kernel, from its start to its end. */
  life: Id.optional(),
  /** For one cell: the run before it in that life, and what was typed at its prompts. */
  previous: Id.optional(),
  answers: z.array(z.string()).optional(),
  /** For several: the cells to replay, in order. */
  cells: z
    .array(
      z.object({ run: Id, source: z.string(), failed: z.boolean(), answers: z.array(z.string()).optional() }),
    )
    .optional(),
  /** For the whole file: the hash of its code. */
  code: Sha256.optional(),
});
export type NotebookStep = z.infer<typeof NotebookStep>;

export const RunStatus = z.enum(['ok', 'failed', 'interrupted']);

export const Run = z.object({
  id: Id,
  /** As a person would type it into a shell. */
  command: z.string(),
  folder: ProjectPath,
  startedAt: Timestamp,
  endedAt: Timestamp,
  /** Null when the command was killed, or its end was not seen. */
  exitCode: z.int().nullable(),
  status: RunStatus,
  actor: Actor.nullable(),
  inputs: z.array(RunInput),
  outputs: z.array(RunOutput),
  observers: z.array(Observer),
  /** What the recorder could not see, and why. */
  blindSpots: z.array(ProblemReportSchema),
  /** What started it: `record`, `agent`, `notebook`, `rebuild` or `example`. The list is open. */
  origin: z.string().optional(),
  /** The program and its arguments. Absent when `command` is itself source for bash. */
  argv: z.array(z.string()).optional(),
  notebook: NotebookStep.optional(),
  /** The project's files to which the caller had redirected the standard streams. */
  redirects: z.object({ stdin: ProjectPath.optional(), stdout: ProjectPath.optional() }).optional(),
  /** A credential was removed from the command, so it cannot run again as it stands. */
  masked: z.boolean().optional(),
  /** The project's absolute path at the time, which the command or its scripts may hold. */
  root: z.string().optional(),
  machine: z.object({ id: Id, name: z.string() }).optional(),
  /** Where it ran, if that was not the machine that recorded it. `environment` is then of that place. */
  remote: RemoteRun.optional(),
  /** Shows the machine that recorded it, and no other, that the record is its own. */
  seal: z.string().optional(),
  /** The run within which this one was started. */
  parent: Id.optional(),
  /** The tool from whose records it was taken. Such a run is history, and cannot be made again. */
  importedFrom: z.string().optional(),
  environment: RunEnvironment.optional(),
  /** Only those that find programs or change results, such as `PATH` and `LANG`. */
  variables: z.record(z.string(), z.string()).optional(),
  folders: z.array(FolderInput).optional(),
  deletions: z.array(z.object({ path: ProjectPath, evidence: Evidence })).optional(),
  /** The folders above its outputs that were not there before it. */
  newFolders: z.array(ProjectPath).optional(),
  /** The folders, there before it, in which it made files that it removed again. */
  workFolders: z.array(ProjectPath).optional(),
  /** The links through which it reached the project's files, and where each led. */
  links: z.array(z.object({ path: ProjectPath, target: ProjectPath })).optional(),
  renames: z.array(z.object({ from: ProjectPath, to: ProjectPath })).optional(),
  /** Files read from outside the project, other than installed software. They are named, not hashed. */
  outsideReads: z.array(z.string()).optional(),
  /** The stored head and tail of its output. */
  log: Sha256.optional(),
});
export type Run = z.infer<typeof Run>;

/** Why a run that the recorder returned is not in the ledger. */
export function recordingFailureOf({ blindSpots }: Run): Run['blindSpots'][number] | undefined {
  return blindSpots.find(({ code }) => code === 'recordingFailed');
}
