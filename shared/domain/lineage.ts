import { z } from 'zod';
import { Id, ProjectPath, Sha256 } from './common.ts';
import { Evidence, RunInput, RunStatus } from './run.ts';
import { FileState } from './trace.ts';

export const MAX_LINEAGE_NODES = 2000;

/** One version of a file. An earlier version than the present one has the state `superseded`. */
const FileNode = z.object({
  kind: z.literal('file'),
  id: z.string(),
  path: ProjectPath,
  sha256: Sha256.nullable(),
  role: RunInput.shape.role,
  state: z.enum([...FileState.options, 'superseded']),
});

const RunNode = z.object({
  kind: z.literal('run'),
  id: Id,
  command: z.string(),
  status: RunStatus,
  stale: z.boolean(),
});

export const Lineage = z.object({
  /** The node of the file that was asked about. */
  focus: z.string(),
  nodes: z.array(z.discriminatedUnion('kind', [FileNode, RunNode])),
  /** From a file to a run that read it, or from a run to a file that it wrote. */
  edges: z.array(z.object({ from: z.string(), to: z.string(), evidence: Evidence, ambiguous: z.boolean() })),
  /** The limit was reached, and the farthest nodes are left out. */
  truncated: z.boolean(),
});
export type Lineage = z.infer<typeof Lineage>;
